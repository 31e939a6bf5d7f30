#pragma once

#include <string>

#include "kiln/layout/grammar.h"

namespace kiln::pipeline {

/// How a language writes whole numbers. `digits` is "latin", "native", or empty for its usual ones.
layout::NumberStyle compile_number_style(const std::string& language, const std::string& digits);

}  // namespace kiln::pipeline
