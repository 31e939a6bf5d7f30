#pragma once

#include <string>

#include "pipeline/report/outcome.h"

namespace kiln::pipeline {

/// Returns what `kiln build --json` prints.
std::string json_report(const Outcome& outcome);

/// Returns the text in quotes, and escaped. Long lists are put together from these as text, because
/// a JSON object that keeps its order takes quadratic time to fill.
std::string json_string(std::string_view text);

}  // namespace kiln::pipeline
