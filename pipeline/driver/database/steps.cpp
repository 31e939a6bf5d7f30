#include "pipeline/driver/database/steps.h"

#include <utility>

namespace kiln::pipeline {

RecordedSteps read_steps(Database& database, const std::string& platform) {
    // The plus keeps SQLite off the index: in the order of ids, all three tables are read in order.
    Query rows = database.query(R"(
        SELECT steps.id, step_key, results.id, object, has_details, kind, name, size, checksum
        FROM steps CROSS JOIN results ON results.id = steps.result
        LEFT JOIN outputs ON outputs.result = results.id
        WHERE +platform = ?)",
                                platform);
    RecordedSteps steps;
    while (rows.next()) {
        const std::int64_t id = rows.number();
        RecordedStep& step = steps[rows.digest()];
        const std::int64_t result = rows.number();
        step.result.object = rows.optional_digest();
        const bool has_details = rows.number() != 0;
        if (std::exchange(step.id, id) != id && has_details) {
            step.result.details = read_details(database, result);
        }
        if (step.result.object) {
            step.result.outputs.push_back(read_output(rows));
        }
    }
    return steps;
}

std::optional<PreviousRun> find_previous_run(Database& database, const std::string& platform,
                                             const Step& step) {
    Query row =
        database.query(R"(
        SELECT results.id, converter_identity, options, microseconds
        FROM steps JOIN results ON results.id = steps.result
        WHERE platform = ? AND subject = ? AND converter = ? AND action = ?)",
                       platform, step.subject, step.recipe->converter->name, step.recipe->action);
    if (!row.next()) {
        return std::nullopt;
    }
    const std::int64_t result = row.number();
    return PreviousRun{row.digest(), row.text(), row.number(), read_inputs(database, result),
                       read_details(database, result).dependencies};
}

void record_step(Database& database, const std::string& platform, const Step& step,
                 const StepChange& change) {
    database.run("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, unixepoch())", platform,
                 step.subject, step.recipe->converter->name, step.recipe->action, change.result,
                 change.reason, change.restored ? 1 : 0);
}

void delete_step(Database& database, std::int64_t id) {
    database.run("DELETE FROM steps WHERE id = ?", id);
}

}  // namespace kiln::pipeline
