#pragma once

#include <functional>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

/// What the database knows of one run of a converter.
struct ResultRecord {
    Digest step_key;
    Digest recipe;
    RequestType request{};
    std::vector<Input> inputs;
    StepResult result;
};

struct RecordedResult {
    std::int64_t id = 0;
    StepResult result;
};

/// Returns the part of a step's key that the database's index holds.
std::int64_t key_start(const Digest& step_key);

/// Records a recipe, unless it is known.
void insert_recipe(Database& database, const RecipeRecord& recipe);

/// Records a result whose recipe is known, and returns its id.
std::int64_t insert_result(Database& database, const ResultRecord& record);

/// Returns whether the database knows any result at all.
bool has_results(Database& database);

/// Returns every result of a key, the newest first. They differ in their discovered dependencies.
std::vector<RecordedResult> find_results(Database& database, const Digest& step_key);

/// Passes each result to `take` with its recipe, the oldest first.
void for_each_result(Database& database,
                     const std::function<void(const RecipeRecord&, ResultRecord)>& take);

/// Deletes a result, and with it the record of every finished build.
void delete_result(Database& database, std::int64_t id);

/// Returns the inputs of the result that has this id.
std::vector<Input> read_inputs(Database& database, std::int64_t result);

}  // namespace kiln::pipeline
