// Which results a shared cache is known to have.
#pragma once

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/driver/plan/step.h"

namespace kiln::pipeline {

bool is_shared(Database& database, const Digest& cache, const Step& step);
void note_shared(Database& database, const Digest& cache, const Step& step);

}  // namespace kiln::pipeline
