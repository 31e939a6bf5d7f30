// The settings of raw entries.
#pragma once

#include "pipeline/settings/setting.h"

namespace kiln::pipeline::raw_settings {

using namespace setting_types;

inline constexpr Setting<Words> kCommand{
    {.key = "command",
     .description = "A program and its arguments, with `{in}`, `{out}` and `{depfile}`, which make "
                    "a raw entry",
     .see = "shipping.md"}};

inline constexpr Setting<Flag> kCopy{
    {.key = "copy",
     .description = "Whether the file becomes a raw entry as it is",
     .see = "shipping.md"}};

inline constexpr Setting<Flag> kKeepExtension{
    {.key = "keep-extension",
     .description = "Whether a raw entry's name keeps the file's extension"}};

}  // namespace kiln::pipeline::raw_settings
