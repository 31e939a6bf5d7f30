// Files. Each function throws `std::system_error`, with the path in its message.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "formats/bytes/buffer.h"
#include "pipeline/os/descriptor.h"

namespace kiln::pipeline::os {

/// Changes whenever a file's content does. No program can set the time of the last change of
/// status, so it also tells of an edit that keeps the size and the date.
struct Stamp {
    std::int64_t size = 0;
    std::int64_t inode = 0;
    std::int64_t modified_ns = 0;
    std::int64_t changed_ns = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// Follows links, and throws unless they end at an ordinary file.
Stamp stamp_of(const std::string& path);
Stamp stamp_in(const Descriptor& folder, const char* name);

/// Nothing if `stamp_of` would throw.
std::optional<Stamp> find_stamp(const std::string& path);

/// The clock of the stamps.
std::int64_t now_ns();

Buffer read_file(const std::string& path);
void read_in_pieces(const std::string& path, const std::function<void(Bytes)>& take);

enum class Durability {
    kCached,  ///< Whole if the process is killed.
    kOnDisk,  ///< Whole if the machine loses power too.
};

/// Writes beside the path and renames, so that a reader sees the old file or the new. Makes the
/// folders that it needs. What is not an ordinary file, such as /dev/stdout, is written in place.
void write_file(const std::string& path, Bytes bytes, Durability durability = Durability::kCached);

/// Whether `write_file` left this name behind when it was killed.
bool is_unfinished_file(std::string_view name);

/// Bytes under a path, for a library that reads only files.
class MemoryFile {
public:
    explicit MemoryFile(Bytes bytes);
    std::string path() const;

private:
    Descriptor file_;
};

/// Held by one process at a time, until it is destroyed or the process ends in any way.
class FileLock {
public:
    /// Calls `before_waiting` if another process has it.
    FileLock(const std::string& path, const std::function<void()>& before_waiting);

    /// Nothing if another process has it.
    static std::optional<FileLock> try_to_take(const std::string& path);

private:
    explicit FileLock(const std::string& path);

    Descriptor file_;
};

}  // namespace kiln::pipeline::os
