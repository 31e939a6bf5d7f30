// The files that `unpack` takes from Debian's packages, and what other readers make of them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"

namespace kiln::testing {

using Path = std::filesystem::path;

/// Returns the path of a file or a folder, such as "tiled/desert.tmx".
Path real_file(const std::string& name);

/// Returns the files under a folder that have one of these extensions in any letter case, in order.
/// Throws `std::runtime_error` if there are none, so that no test passes by checking nothing.
std::vector<Path> real_files(const std::string& folder, const std::set<std::string>& extensions);

/// Returns the file's content.
Buffer content_of(const Path& path);

/// Returns what one of the readers in reference.py prints for the file.
std::string reference_text(const std::string& reader, const Path& path);

/// Returns the numbers that one of the readers in reference.py prints for the file.
std::vector<std::int64_t> reference_numbers(const std::string& reader, const Path& path);

}  // namespace kiln::testing
