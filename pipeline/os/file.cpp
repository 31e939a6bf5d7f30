#include "pipeline/os/file.h"

#include <fmt/format.h>

#include <atomic>
#include <random>

#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/system_file.h"

namespace kiln::pipeline::os {
namespace {

constexpr std::string_view kUnfinishedPrefix = ".kiln-unfinished-";

void write_all(const Descriptor& file, Bytes bytes, const std::string& path) {
    while (!bytes.empty()) {
        bytes = bytes.subspan(write_next(file, bytes, path));
    }
}

Descriptor create_with_folders(const std::string& unfinished, const std::string& path) try {
    return create_file(unfinished, path);
} catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) {
        throw;
    }
    make_folders(std::string(folder_of(unfinished)));
    return create_file(unfinished, path);
}

}  // namespace

Buffer read_file(const std::string& path) {
    const Descriptor file = open_to_read(path);
    Buffer bytes(stamp_of_open(file, path).size);
    std::size_t filled = 0;
    for (std::size_t count = 1; count > 0 && filled < bytes.size(); filled += count) {
        count = read_next(file, std::span(bytes).subspan(filled), path);
    }
    bytes.resize(filled);
    return bytes;
}

Buffer read_file_if_any(const std::string& path) {
    return find_stamp(path) ? read_file(path) : Buffer();
}

void read_in_pieces(const std::string& path, const std::function<void(Bytes)>& take) {
    const Descriptor file = open_to_read(path);
    Buffer piece(std::min<std::size_t>(stamp_of_open(file, path).size + 1, 1 << 17));
    while (const std::size_t count = read_next(file, piece, path)) {
        take(Bytes(piece).first(count));
    }
}

void write_file(const std::string& path, Bytes bytes, Durability durability) {
    write_in_pieces(path, [&](const auto& take) { take(bytes); }, durability);
}

void write_in_pieces(const std::string& path, const Pieces& pieces, Durability durability) {
    if (const Descriptor device = open_unless_ordinary(path); device.number() >= 0) {
        pieces([&](Bytes piece) { write_all(device, piece, path); });
        return;
    }
    const std::string unfinished =
        unfinished_path(path.find('/') == std::string::npos ? "." : folder_of(path));
    Descriptor file = create_with_folders(unfinished, path);
    try {
        pieces([&](Bytes piece) { write_all(file, piece, path); });
        move_into_place(std::move(file), unfinished, path, durability);
    } catch (...) {
        file = Descriptor();
        remove_all(unfinished);
        throw;
    }
}

/// It is distinct between processes, also on machines that share a folder.
std::string unfinished_path(std::string_view folder) {
    static const std::uint64_t kProcess =
        std::uint64_t{std::random_device()()} << 32 | own_process_id();
    static std::atomic<std::uint64_t> count = 0;
    return fmt::format("{}/{}{:x}-{}", folder, kUnfinishedPrefix, kProcess, count++);
}

bool is_unfinished_file(std::string_view name) { return name.starts_with(kUnfinishedPrefix); }

FileLock::FileLock(const std::string& path) : file_(open_lock_file(path)) {}

std::optional<FileLock> FileLock::try_to_take(const std::string& path) {
    FileLock lock(path);
    return try_to_lock(lock.file_) ? std::optional(std::move(lock)) : std::nullopt;
}

FileLock::FileLock(const std::string& path, const std::function<void()>& before_waiting)
    : FileLock(path) {
    if (!try_to_lock(file_)) {
        before_waiting();
        wait_for_lock(file_, path);
    }
}

}  // namespace kiln::pipeline::os
