#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// Returns the canonical patterns without braces that a glob stands for. Throws
/// `std::invalid_argument`, with the cause.
std::vector<std::string> glob_alternatives(std::string_view pattern);

}  // namespace kiln::pipeline
