#pragma once

#include <span>
#include <string_view>

#include "tools/cli/command_outline.h"

namespace kiln::tools {

/// The commands, options or choices that may follow `words` and begin with `start`: each on a line,
/// with a tab and its help. Where there are none, the scripts in shells/ offer files.
std::string completions(const CommandOutline& program, std::span<const std::string_view> words,
                        std::string_view start);

}  // namespace kiln::tools
