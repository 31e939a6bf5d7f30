// Files. Each function throws `std::system_error`, with the path in its message.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <system_error>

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

/// Returns a file's stamp. It follows links, and throws unless they end at an ordinary file.
Stamp stamp_of(const std::string& path);

/// Returns the stamp of a file in an open folder, as `stamp_of` does.
Stamp stamp_in(const Descriptor& folder, const char* name);

/// Returns a file's stamp, or nothing if `stamp_of` would throw.
std::optional<Stamp> find_stamp(const std::string& path);

/// Returns whether an error says that the file is not there, or no longer.
bool is_about_a_missing_file(const std::error_code& error);

/// Returns the time by the clock of the stamps, in nanoseconds since 1970.
std::int64_t now_ns();

/// Returns all of a file's bytes.
Buffer read_file(const std::string& path);

/// Works as `read_file` does, but returns no bytes if there is no such file.
Buffer read_file_if_any(const std::string& path);

/// Passes a file's bytes to `take` in order, a piece at a time.
void read_in_pieces(const std::string& path, const std::function<void(Bytes)>& take);

enum class Durability {
    kCached,  ///< The file is complete even if the process is killed.
    kOnDisk,  ///< It is complete even if the machine loses power.
};

/// Writes beside the path and renames, so that a reader sees the old file or the new. Makes the
/// folders that it needs. What is not an ordinary file, such as /dev/stdout, is written in place.
void write_file(const std::string& path, Bytes bytes, Durability durability = Durability::kCached);

/// Passes some content to its argument in order, a piece at a time.
using Pieces = std::function<void(const std::function<void(Bytes)>&)>;

/// Works as `write_file` does, for content that is too large to hold.
void write_in_pieces(const std::string& path, const Pieces& pieces, Durability durability);

/// Returns whether `write_file` left this name behind when it was killed.
bool is_unfinished_file(std::string_view name);

/// Bytes under a path, for a library that reads only files.
class MemoryFile {
public:
    explicit MemoryFile(Bytes bytes);
    ~MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;

    /// Returns a path that is valid in this process while the object lives.
    const std::string& path() const { return path_; }

private:
    std::string path_;
    Descriptor file_;
};

/// A lock that is held by one process at a time, until it is destroyed or the process ends in any
/// way.
class FileLock {
public:
    /// Waits for the lock, and first calls `before_waiting` if another process has it.
    FileLock(const std::string& path, const std::function<void()>& before_waiting);

    /// Takes the lock without waiting. Returns nothing if another process has it.
    static std::optional<FileLock> try_to_take(const std::string& path);

private:
    explicit FileLock(const std::string& path);

    Descriptor file_;
};

}  // namespace kiln::pipeline::os
