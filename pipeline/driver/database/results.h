#pragma once

#include <cstdint>
#include <vector>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

struct RecordedResult {
    std::int64_t id = 0;
    StepResult result;
};

/// Records the result that the step holds, and returns its id.
std::int64_t insert_result(Database& database, const Step& step);

/// Returns every result of a key, the newest first. They differ in their discovered dependencies.
std::vector<RecordedResult> find_results(Database& database, const Digest& step_key);

/// Deletes a result, and with it the record of every finished build.
void delete_result(Database& database, std::int64_t id);

/// These return a part of the result that has this id.
StepDetails read_details(Database& database, std::int64_t result);
std::vector<Input> read_inputs(Database& database, std::int64_t result);

/// Takes a row's next four columns: kind, name, size and checksum.
Output read_output(Query& row);

}  // namespace kiln::pipeline
