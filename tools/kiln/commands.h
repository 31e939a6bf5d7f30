#pragma once

#include "tools/cli/command_line.h"

namespace kiln::tools {

/// Each of these gives a subcommand of `kiln` its options and its action.
void define_init(Command command);
void define_schema(Command command);
void define_build(Command command);
void define_watch(Command command);
void define_clean(Command command);
void define_stats(Command command);
void define_patch(Command command);
void define_run_batch(Command command);
void define_why(Command command);
void define_deps(Command command);
void define_list(Command command);
void define_verify(Command command);
void define_text(Command command);

}  // namespace kiln::tools
