#include "pipeline/os/file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <random>

#include "pipeline/os/destination.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline::os {
namespace {

constexpr std::string_view kUnfinishedPrefix = ".kiln-unfinished-";
constexpr mode_t kFileMode = 0666;

std::int64_t to_ns(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

Stamp to_stamp(const struct stat& status, const std::string& path) {
    if (!S_ISREG(status.st_mode)) {
        const auto cause =
            S_ISDIR(status.st_mode) ? std::errc::is_a_directory : std::errc::not_supported;
        throw std::system_error(std::make_error_code(cause), path + " is not an ordinary file");
    }
    return {status.st_size, static_cast<std::int64_t>(status.st_ino), to_ns(status.st_mtim),
            to_ns(status.st_ctim)};
}

struct OpenFile {
    /// Without O_NONBLOCK, opening a pipe would wait for ever.
    explicit OpenFile(const std::string& name)
        : path(name),
          descriptor(checked(open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "read", name)) {
        struct stat status{};
        checked(fstat(descriptor.number(), &status), "read", path);
        size = to_stamp(status, path).size;
    }

    std::size_t read_into(std::span<std::byte> room) const {
        return checked(read(descriptor.number(), room.data(), room.size()), "read", path);
    }

    const std::string& path;
    Descriptor descriptor;
    std::size_t size = 0;
};

void write_all(const Descriptor& file, Bytes bytes, const std::string& path) {
    while (!bytes.empty()) {
        bytes =
            bytes.subspan(checked(write(file.number(), bytes.data(), bytes.size()), "write", path));
    }
}

/// Distinct between processes, also on machines that share a folder.
std::string unfinished_path(std::string_view folder) {
    static const std::uint64_t kProcess = std::uint64_t{std::random_device()()} << 32 | getpid();
    static std::atomic<std::uint64_t> count = 0;
    return fmt::format("{}/{}{:x}-{}", folder, kUnfinishedPrefix, kProcess, count++);
}

/// Returns no descriptor for an ordinary file, or one that is not there.
Descriptor open_unless_ordinary(const std::string& path) {
    if (const std::optional<int> number = descriptor_named_by(path)) {
        return Descriptor(checked(fcntl(*number, F_DUPFD_CLOEXEC, 0), "write", path));
    }
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode)) {
        return Descriptor();
    }
    return Descriptor(checked(open(path.c_str(), O_WRONLY | O_CLOEXEC), "write", path));
}

Descriptor create(const std::string& unfinished, const std::string& path) {
    constexpr int kFlags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = open(unfinished.c_str(), kFlags, kFileMode);
    if (file < 0 && errno == ENOENT) {
        make_folders(std::string(folder_of(unfinished)));
        file = open(unfinished.c_str(), kFlags, kFileMode);
    }
    return Descriptor(checked(file, "write", path));
}

}  // namespace

Stamp stamp_of(const std::string& path) {
    struct stat status{};
    checked(stat(path.c_str(), &status), "read", path);
    return to_stamp(status, path);
}

Stamp stamp_in(const Descriptor& folder, const char* name) {
    struct stat status{};
    checked(fstatat(folder.number(), name, &status, 0), "read", "the file");
    return to_stamp(status, "it");
}

std::optional<Stamp> find_stamp(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return to_stamp(status, path);
}

std::int64_t now_ns() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    return to_ns(now);
}

Buffer read_file(const std::string& path) {
    const OpenFile file(path);
    Buffer bytes(file.size);
    std::size_t filled = 0;
    for (std::size_t count = 1; count > 0 && filled < bytes.size(); filled += count) {
        count = file.read_into(std::span(bytes).subspan(filled));
    }
    bytes.resize(filled);
    return bytes;
}

void read_in_pieces(const std::string& path, const std::function<void(Bytes)>& take) {
    const OpenFile file(path);
    Buffer piece(std::min<std::size_t>(file.size + 1, 1 << 17));
    while (const std::size_t count = file.read_into(piece)) {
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
    Descriptor file = create(unfinished, path);
    try {
        pieces([&](Bytes piece) { write_all(file, piece, path); });
        if (durability == Durability::kOnDisk) {
            checked(fdatasync(file.number()), "write", path);
        }
        checked(close(file.release()), "write", path);
        checked(std::rename(unfinished.c_str(), path.c_str()), "write", path);
    } catch (...) {
        unlink(unfinished.c_str());
        throw;
    }
}

bool is_unfinished_file(std::string_view name) { return name.starts_with(kUnfinishedPrefix); }

MemoryFile::MemoryFile(Bytes bytes)
    : file_(checked(memfd_create("kiln", MFD_CLOEXEC), "create", "a file in memory")) {
    write_all(file_, bytes, "a file in memory");
}

std::string MemoryFile::path() const { return fmt::format("/proc/self/fd/{}", file_.number()); }

FileLock::FileLock(const std::string& path)
    : file_(checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kFileMode), "write", path)) {}

std::optional<FileLock> FileLock::try_to_take(const std::string& path) {
    FileLock lock(path);
    return flock(lock.file_.number(), LOCK_EX | LOCK_NB) == 0 ? std::optional(std::move(lock))
                                                              : std::nullopt;
}

FileLock::FileLock(const std::string& path, const std::function<void()>& before_waiting)
    : FileLock(path) {
    if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
        before_waiting();
        checked(flock(file_.number(), LOCK_EX), "lock", path);
    }
}

}  // namespace kiln::pipeline::os
