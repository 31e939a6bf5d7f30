#include "pipeline/os/disk_room.h"

#include <sys/resource.h>

#include <algorithm>
#include <random>

#include "pipeline/os/file.h"

namespace kiln::pipeline::os {

bool had_room_to_grow(const std::string& path, const std::string& scratch) try {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    if (static_cast<rlim_t>(stamp_of(path).size) >= limit.rlim_cur) {
        return false;
    }
    // A file system that compresses would find room for zeros.
    std::vector<std::uint32_t> noise(std::min<rlim_t>(64 << 10, limit.rlim_cur) / 4);
    std::ranges::generate(noise, std::mt19937());
    write_file(scratch + "/room", std::as_bytes(std::span(noise)));
    return true;
} catch (const std::system_error&) {
    return false;
}

}  // namespace kiln::pipeline::os
