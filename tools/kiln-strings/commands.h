#pragma once

#include "tools/cli/command_line.h"

namespace kiln::tools {

void define_export(Command command);
void define_status(Command command);

}  // namespace kiln::tools
