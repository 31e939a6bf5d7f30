#pragma once

#include <string_view>

#include "tools/cli/command_outline.h"

namespace kiln::tools {

/// Returns the page in roff, with the macros of man(7).
std::string manual_page(const CommandOutline& program, std::string_view version);

}  // namespace kiln::tools
