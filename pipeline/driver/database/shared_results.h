// Which results a shared cache is known to have.
#pragma once

#include "pipeline/cache/shared_cache.h"
#include "pipeline/driver/database/sqlite.h"
#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

/// Returns whether the step's result came from this cache or went to it. A newly converted one
/// has done neither, even if an earlier run of its step gave the same object.
bool is_shared(Database& database, const Digest& cache, const Step& step);

/// Records that this cache has the step's result.
void note_shared(Database& database, const Digest& cache, const Step& step);

/// Asks the cache for a random sample of the results that the platform's last build shared. If one
/// has been pruned, this forgets what the cache has and that any build is up to date, so that the
/// build goes on to offer it every result. The cost does not depend on the project's size.
void notice_pruning(Database& database, SharedCache& cache, const std::string& platform);

}  // namespace kiln::pipeline
