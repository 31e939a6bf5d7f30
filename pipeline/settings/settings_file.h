#pragma once

#include <string>
#include <string_view>

#include "formats/bytes/buffer.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// Reads the kiln.toml of the project in the working directory. Throws `UsageError` if there is
/// none.
Buffer read_settings_file();

/// Checks the text of a kiln.toml against what the converters register. Throws `SettingsError` with
/// one line for each fault, which starts with `file` and the line's number.
Settings parse_settings(std::string_view text, const std::string& file, Converters converters);

}  // namespace kiln::pipeline
