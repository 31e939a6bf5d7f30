#include "pipeline/job/lfs_pointer.h"

#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

constexpr std::int64_t kLargestPointer = 1024;

}  // namespace

/// Hawser was the name of Git LFS before its release, and its pointers are still valid.
bool is_lfs_pointer(Bytes file) {
    const std::string_view text = text_of(file);
    return std::ssize(text) <= kLargestPointer &&
           (text.starts_with("version https://git-lfs.") ||
            text.starts_with("version https://hawser.github.com/spec/"));
}

bool is_lfs_pointer_at(const std::string& path) {
    const std::optional<os::Stamp> stamp = os::find_stamp(path);
    return stamp && stamp->size <= kLargestPointer && is_lfs_pointer(os::read_file(path));
}

}  // namespace kiln::pipeline
