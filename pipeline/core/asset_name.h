#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

std::string_view file_name(std::string_view path);

/// Empty for a path without a folder.
std::string_view folder_of(std::string_view path);

/// What follows the last dot of the file's name, if anything.
std::string_view extension_of(std::string_view path);
std::string_view without_extension(std::string_view path);

/// "assets/Walls/Brick.TGA" is "walls/brick". A path outside assets/ gives its file's name alone.
std::string asset_name(std::string_view path);

}  // namespace kiln::pipeline
