// Make's syntax for dependencies, as compilers write it and Ninja reads it.
#pragma once

#include <set>
#include <string>

namespace kiln::formats {

/// Returns the dependencies of all targets. Throws `FormatError` for a line that is not a rule.
std::set<std::string> read_depfile(std::string_view text);

/// Returns a depfile in which the target depends on the paths. Each must pass `fits_a_depfile`.
std::string write_depfile(const std::string& target, const std::set<std::string>& paths);

/// Returns whether both Make and Ninja would read this path back unchanged.
bool fits_a_depfile(std::string_view path);

}  // namespace kiln::formats
