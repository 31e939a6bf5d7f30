#pragma once

#include "pipeline/build/build.h"
#include "pipeline/core/digest.h"
#include "pipeline/core/settings.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

/// One way from the scan to the published packs. A build is nearly always one pass.
struct Pass {
    const BuildRequest& request;
    const Settings& settings;
    Digest settings_digest;
    Progress& progress;
    bool distrust_store = false;
};

/// Adds to the outcome's sources, and replaces the rest of it. Throws `DatabaseDamaged` and
/// `StoreDamaged`.
void run_pass(const Pass& pass, Outcome& outcome);

}  // namespace kiln::pipeline
