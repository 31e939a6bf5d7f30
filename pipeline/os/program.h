// The running program, and what it has loaded.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace kiln::pipeline::os {

/// Returns the path of the running program.
std::string own_program();

/// Returns the path of a file in the running program's folder.
std::string beside_own_program(std::string_view name);

/// Returns a program's path, or an empty text if there is none. A name without a slash is looked
/// for along PATH.
std::string find_program(const std::string& name);

/// Returns the path with every link followed.
std::string real_path(const std::string& path);

/// Loads a module for good, and finds a function in it. Throws `std::runtime_error`.
void* load_function(const std::string& module, const char* name);

/// Gives standard output to the caller alone: what libraries print there goes to standard error.
std::FILE* reserve_standard_output();

/// Returns the number of columns, if standard error is a terminal that can redraw a line.
std::optional<int> terminal_width();

}  // namespace kiln::pipeline::os
