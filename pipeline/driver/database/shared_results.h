// Which results a shared cache is known to have.
#pragma once

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

/// Returns whether the step's result came from this cache or went to it.
bool is_shared(Database& database, const Digest& cache, const Step& step);

/// Records that this cache has the step's result.
void note_shared(Database& database, const Digest& cache, const Step& step);

}  // namespace kiln::pipeline
