// The parts of a path with forward slashes. Each result points into its argument.
#pragma once

#include <string_view>

namespace kiln::pipeline {

/// Returns what follows the last slash.
std::string_view file_name(std::string_view path);

/// Returns what precedes the last slash, or an empty text for a path without a folder.
std::string_view folder_of(std::string_view path);

/// Returns what follows the last dot of the file's name, if anything does.
std::string_view extension_of(std::string_view path);

/// Returns the path without its extension and the dot before that.
std::string_view without_extension(std::string_view path);

}  // namespace kiln::pipeline
