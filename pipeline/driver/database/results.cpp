#include "pipeline/driver/database/results.h"

#include "pipeline/driver/database/serialized_column.h"

namespace kiln::pipeline {
namespace {

void insert_searched_parts(Database& database, std::int64_t id, const StepResult& result) {
    for (const Output& output : result.outputs) {
        database.run("INSERT INTO outputs VALUES (?, ?, ?, ?, ?)", id, output.kind, output.name,
                     static_cast<std::int64_t>(output.size),
                     static_cast<std::int64_t>(output.checksum));
    }
    for (const Dependency& it : result.details.dependencies) {
        database.run("INSERT OR IGNORE INTO dependencies VALUES (?, ?, ?, ?)", id, it.probe,
                     it.subject, it.answer);
    }
    for (const Reference& it : result.details.references) {
        if (it.is_needed) {
            database.run("INSERT OR IGNORE INTO asset_references VALUES (?, ?, ?)", id, it.kind,
                         it.name);
        }
    }
    for (const Request& request : result.details.requests) {
        database.run("INSERT OR IGNORE INTO requests VALUES (?, ?)", id, request.name);
    }
}

}  // namespace

std::int64_t key_start(const Digest& step_key) {
    // SQLite stores a number of this size in six bytes.
    constexpr int kDroppedBits = 17;
    return static_cast<std::int64_t>(DigestHash()(step_key) >> kDroppedBits);
}

void insert_recipe(Database& database, const RecipeRecord& recipe) {
    database.run("INSERT OR IGNORE INTO recipes VALUES (NULL, ?, ?, ?)", recipe.digest,
                 recipe.converter_identity, recipe.options_text);
}

std::int64_t insert_result(Database& database, const ResultRecord& record) {
    const StepResult& result = record.result;
    database.run(R"(
        INSERT INTO results
        VALUES (NULL, ?, ?, (SELECT id FROM recipes WHERE digest = ?), ?, ?, ?, ?, NULL, ?))",
                 record.step_key, key_start(record.step_key), record.recipe, record.request,
                 result.object, result.microseconds, result.details.diagnostics.empty() ? 0 : 1,
                 serialize(result));
    const std::int64_t id = database.last_id();
    int position = 0;
    for (const Input& input : record.inputs) {
        database.run("INSERT INTO inputs VALUES (?, ?, ?, ?)", id, position++, input.path,
                     input.digest);
    }
    insert_searched_parts(database, id, result);
    return id;
}

bool has_results(Database& database) { return database.query("SELECT 1 FROM results").next(); }

std::vector<RecordedResult> find_results(Database& database, const Digest& step_key) {
    std::vector<RecordedResult> found;
    Query rows = database.query(
        "SELECT id, bytes FROM results WHERE key_start = ? AND step_key = ? ORDER BY id DESC",
        key_start(step_key), step_key);
    while (rows.next()) {
        found.push_back({rows.number(), from_column<StepResult>(rows.blob())});
    }
    return found;
}

void for_each_result(Database& database,
                     const std::function<void(const RecipeRecord&, ResultRecord)>& take) {
    Query rows = database.query(R"(
        SELECT digest, converter_identity, options, step_key, request, results.id, bytes
        FROM results CROSS JOIN recipes ON recipes.id = recipe ORDER BY results.id)");
    while (rows.next()) {
        const RecipeRecord recipe{rows.digest(), rows.digest(), rows.text()};
        take(recipe, {rows.digest(), recipe.digest, static_cast<RequestType>(rows.number()),
                      read_inputs(database, rows.number()), from_column<StepResult>(rows.blob())});
    }
}

void delete_result(Database& database, std::int64_t id) {
    database.run("DELETE FROM results WHERE id = ?", id);
    // Another platform's last build may have used it.
    database.run("DELETE FROM builds");
}

std::vector<Input> read_inputs(Database& database, std::int64_t result) {
    std::vector<Input> inputs;
    Query rows = database.query(
        "SELECT path, digest FROM inputs WHERE result = ? ORDER BY position", result);
    while (rows.next()) {
        inputs.push_back({rows.text(), rows.digest()});
    }
    return inputs;
}

}  // namespace kiln::pipeline
