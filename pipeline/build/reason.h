#pragma once

#include <optional>
#include <string>

#include "pipeline/build/database/steps.h"
#include "pipeline/build/dependency_check.h"

namespace kiln::pipeline {

/// Why a step needs another result than it had, in the words that `kiln why` prints.
std::string reason_for_change(const Step& step, const std::optional<PreviousRun>& previous,
                              DependencyCheck& check);

}  // namespace kiln::pipeline
