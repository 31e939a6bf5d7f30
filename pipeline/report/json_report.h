#pragma once

#include <string>

#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// What `kiln build --json` prints.
std::string json_report(const Outcome& outcome);

}  // namespace kiln::pipeline
