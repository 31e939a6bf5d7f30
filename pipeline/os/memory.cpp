// Each byte of an empty file stands for a piece of the budget, which a lock on that byte takes.
// Only the holder of one further byte may gather pieces, so two never wait for each other's.
#include "pipeline/os/memory.h"

#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

namespace kiln::pipeline::os {
namespace {

constexpr std::uint64_t kPiece = 64 << 20;
constexpr off_t kTurn = 1 << 30;

bool set_lock(const Descriptor& file, off_t byte, short type) {
    struct flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    const int result = fcntl(file.number(), F_OFD_SETLK, &lock);
    const bool is_taken = result != 0 && (errno == EAGAIN || errno == EACCES);
    return !is_taken && checked(result, "lock", "a file in the temporary folder") == 0;
}

Descriptor open_ledger() {
    const std::string path =
        std::filesystem::temp_directory_path() / ("kiln-memory-" + std::to_string(getuid()));
    return Descriptor(checked(open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600),
                              "write", path));
}

}  // namespace

std::uint64_t memory_size() {
    auto size = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (std::uint64_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
        size = std::min(size, limit);
    }
    return size;
}

MemoryShare::MemoryShare(std::uint64_t bytes, std::uint64_t budget,
                         const std::function<void()>& wait)
    : file_(open_ledger()) {
    std::vector<bool> held(std::max<std::uint64_t>(budget / kPiece, 1));
    std::uint64_t wanted = std::min<std::uint64_t>((bytes + kPiece - 1) / kPiece, held.size());
    while (!set_lock(file_, kTurn, F_WRLCK)) {
        wait();
    }
    while (wanted > 0) {
        for (off_t piece = 0; piece < std::ssize(held) && wanted > 0; ++piece) {
            if (!held[piece] && set_lock(file_, piece, F_WRLCK)) {
                held[piece] = true;
                --wanted;
            }
        }
        if (wanted > 0) {
            wait();
        }
    }
    set_lock(file_, kTurn, F_UNLCK);
}

}  // namespace kiln::pipeline::os
