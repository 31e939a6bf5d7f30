#pragma once

#include <optional>
#include <string>

#include "pipeline/driver/database/steps.h"
#include "pipeline/driver/plan/dependency_check.h"

namespace kiln::pipeline {

/// Returns why a step needs another result than it had, in the words that `kiln why` prints.
std::string reason_for_change(const Step& step, const std::optional<PreviousRun>& previous,
                              DependencyCheck& check);

}  // namespace kiln::pipeline
