#pragma once

#include "pipeline/driver/run/step_runner.h"
#include "pipeline/driver/stages.h"

namespace kiln::pipeline {

/// Brings the phases of a plan up to date with newly planned steps. A step that is as it was keeps
/// its place and its result, and the others are run.
class PhaseUpdater {
public:
    /// It notes each step that it replaces in `changes`, unless those are all.
    PhaseUpdater(StepRunner& runner, DependencyCheck& dependencies, StepChanges& changes)
        : runner_(runner), dependencies_(dependencies), changes_(changes) {}

    /// Puts the planned steps in place of all of a phase's.
    void replace_all(Phase& phase, Phase planned);

    /// Puts the planned steps in place of those for a few subjects, which are in scan order.
    void replace(Phase& phase, std::span<const std::string> subjects, Phase planned);

private:
    bool is_still_right(const Step& old, const Step& planned);

    StepRunner& runner_;
    DependencyCheck& dependencies_;
    StepChanges& changes_;
};

}  // namespace kiln::pipeline
