#include "pipeline/driver/database/shared_results.h"

#include "pipeline/driver/database/results.h"

namespace kiln::pipeline {

bool is_shared(Database& database, const Digest& cache, const Step& step) {
    return database
        .query(
            "SELECT 1 FROM results WHERE key_start = ? AND step_key = ? AND object IS ? AND "
            "shared_with = ?",
            key_start(step.key), step.key, step.result.object, cache)
        .next();
}

void note_shared(Database& database, const Digest& cache, const Step& step) {
    database.run(
        "UPDATE results SET shared_with = ? WHERE key_start = ? AND step_key = ? AND object IS ?",
        cache, key_start(step.key), step.key, step.result.object);
}

}  // namespace kiln::pipeline
