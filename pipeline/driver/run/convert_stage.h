#pragma once

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/plan/dependency_check.h"
#include "pipeline/driver/run/ninja.h"
#include "pipeline/driver/stages.h"

namespace kiln::pipeline {

/// Gives every step its result. After edits it runs their own steps, and plans all steps again only
/// if a result differs in more than its entries' bytes and its diagnostics.
Changed<const Step*> convert(BuildState& state, const Edits& edits, DependencyCheck& dependencies,
                             BuildLog& log);

/// Returns the settings for steps that run on this machine.
NinjaSettings local_ninja_settings(const BuildState& state);

}  // namespace kiln::pipeline
