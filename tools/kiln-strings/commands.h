#pragma once

#include "tools/cli/command_line.h"

namespace kiln::tools {

/// These give `kiln strings export` and `kiln strings status` their options.
void define_export(Command command);
void define_status(Command command);

}  // namespace kiln::tools
