// A checkout without Git LFS has a few lines of text in place of each large file. The "Git LFS
// Specification" gives their form.
#pragma once

#include <string>
#include <string_view>

#include "formats/bytes/buffer.h"

namespace kiln::pipeline {

/// The cause and the fix, which go on from the file's name.
inline constexpr std::string_view kIsLfsPointer =
    "is only Git LFS's pointer to the file; run `git lfs pull`";

/// Returns whether a file's bytes are a pointer.
bool is_lfs_pointer(Bytes file);

/// Returns whether there is a pointer at a path. It reads no file that is too large to be one.
/// Throws `std::system_error`.
bool is_lfs_pointer_at(const std::string& path);

}  // namespace kiln::pipeline
