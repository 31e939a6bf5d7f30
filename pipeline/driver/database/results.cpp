#include "pipeline/driver/database/results.h"

#include "pipeline/driver/database/serialized_column.h"

namespace kiln::pipeline {
namespace {

// Every build reads these two for every step, so they have columns in place of serialized bytes.
static_assert(
    kFieldCount<StepResult> == 6 && kFieldCount<Output> == 4,
    "put a new field in StepDetails, or else store it here, read it in steps.cpp, and copy "
    "it in take_new_bytes");

void insert_details(Database& database, std::int64_t id, const StepDetails& details) {
    database.run("INSERT INTO details VALUES (?, ?, ?)", id, details.diagnostics.empty() ? 0 : 1,
                 serialize(details));
    for (const Dependency& it : details.dependencies) {
        database.run("INSERT OR IGNORE INTO dependencies VALUES (?, ?, ?, ?)", id, it.probe,
                     it.subject, it.answer);
    }
    for (const Reference& it : details.references) {
        database.run("INSERT OR IGNORE INTO asset_references VALUES (?, ?, ?)", id, it.kind,
                     it.name);
    }
    for (const Request& request : details.requests) {
        database.run("INSERT OR IGNORE INTO requests VALUES (?, ?)", id, request.name);
    }
}

std::vector<Output> read_outputs(Database& database, std::int64_t id) {
    std::vector<Output> outputs;
    Query rows =
        database.query("SELECT kind, name, size, checksum FROM outputs WHERE result = ?", id);
    while (rows.next()) {
        outputs.push_back(read_output(rows));
    }
    return outputs;
}

}  // namespace

std::int64_t insert_result(Database& database, const Step& step) {
    const StepResult& result = step.result;
    database.run("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL)", step.key,
                 step.recipe->converter_identity, step.recipe->options_text, step.request,
                 result.object, result.microseconds, result.details.empty() ? 0 : 1);
    const std::int64_t id = database.last_id();
    int position = 0;
    for (const Input& input : step.inputs) {
        database.run("INSERT INTO inputs VALUES (?, ?, ?, ?)", id, position++, input.path,
                     input.digest);
    }
    for (const Output& output : result.outputs) {
        database.run("INSERT INTO outputs VALUES (?, ?, ?, ?, ?)", id, output.kind, output.name,
                     static_cast<std::int64_t>(output.size),
                     static_cast<std::int64_t>(output.checksum));
    }
    if (!result.details.empty()) {
        insert_details(database, id, result.details);
    }
    return id;
}

std::vector<RecordedResult> find_results(Database& database, const Digest& step_key) {
    std::vector<RecordedResult> found;
    Query rows = database.query(
        "SELECT id, object, microseconds FROM results WHERE step_key = ? ORDER BY id DESC",
        step_key);
    while (rows.next()) {
        const std::int64_t id = rows.number();
        found.push_back({id,
                         {.object = rows.optional_digest(),
                          .outputs = read_outputs(database, id),
                          .details = read_details(database, id),
                          .microseconds = rows.number()}});
    }
    return found;
}

void delete_result(Database& database, std::int64_t id) {
    database.run("DELETE FROM results WHERE id = ?", id);
    // Another platform's last build may have stood on it.
    database.run("DELETE FROM builds");
}

StepDetails read_details(Database& database, std::int64_t result) {
    Query row = database.query("SELECT bytes FROM details WHERE result = ?", result);
    return row.next() ? read_serialized<StepDetails>(row) : StepDetails();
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

Output read_output(Query& row) {
    return {static_cast<Kind>(row.number()), row.text(), static_cast<std::uint64_t>(row.number()),
            static_cast<std::uint64_t>(row.number())};
}

}  // namespace kiln::pipeline
