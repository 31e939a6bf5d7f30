#include "pipeline/driver/database/steps.h"

#include "pipeline/driver/database/serialized_column.h"

#include <utility>

namespace kiln::pipeline {

std::optional<PreviousRun> find_previous_run(Database& database, const std::string& platform,
                                             const Step& step) {
    Query row =
        database.query(R"(
        SELECT converter_identity, options, microseconds, results.id, bytes
        FROM steps JOIN results ON results.id = steps.result JOIN recipes ON recipes.id = recipe
        WHERE platform = ? AND subject = ? AND converter = ? AND action = ?)",
                       platform, step.subject, step.recipe->converter->name, step.recipe->action);
    if (!row.next()) {
        return std::nullopt;
    }
    return PreviousRun{row.digest(), row.text(), row.number(), read_inputs(database, row.number()),
                       from_column<StepResult>(row.blob()).details.dependencies};
}

void record_step(Database& database, const std::string& platform, const Step& step,
                 const StepChange& change) {
    database.run("INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, unixepoch())", platform,
                 step.subject, step.recipe->converter->name, step.recipe->action, change.result,
                 change.reason, change.restored ? 1 : 0);
}

void delete_step(Database& database, const std::string& platform, const Step& step) {
    database.run(
        "DELETE FROM steps WHERE platform = ? AND subject = ? AND converter = ? AND action = ?",
        platform, step.subject, step.recipe->converter->name, step.recipe->action);
}

}  // namespace kiln::pipeline
