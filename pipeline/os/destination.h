#pragma once

#include <string>

namespace kiln::pipeline::os {

/// Returns the absolute path, without links, `.` or `..`, of what writing to `path` would reach.
/// Neither the file nor its folders need exist. A device or a pipe keeps the name that it was
/// given.
std::string destination_of(const std::string& path);

}  // namespace kiln::pipeline::os
