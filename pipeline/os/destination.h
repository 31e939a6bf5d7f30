#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline::os {

/// Returns the descriptor that a path such as /dev/stdout stands for, if it is such a path.
std::optional<int> descriptor_named_by(std::string_view path);

/// Returns the absolute path, without links, `.` or `..`, of what writing to `path` would reach.
/// Neither the file nor its folders need exist. A device, a pipe or a descriptor keeps the name
/// that it was given.
std::string destination_of(const std::string& path);

}  // namespace kiln::pipeline::os
