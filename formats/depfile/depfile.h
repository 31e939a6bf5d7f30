// Make's syntax for dependencies, as compilers write it and Ninja reads it.
#pragma once

#include <set>
#include <string>

namespace kiln::formats {

/// What all its targets depend on. Throws `FormatError` for a line that is no rule.
std::set<std::string> read_depfile(std::string_view text);

std::string write_depfile(const std::string& target, const std::set<std::string>& paths);

/// Whether both Make and Ninja would read this path back as it is.
bool fits_a_depfile(std::string_view path);

}  // namespace kiln::formats
