#include "pipeline/os/destination.h"

#include <filesystem>

namespace kiln::pipeline::os {

/// One round is not enough: `weakly_canonical` stops at a link that leads nowhere, and follows none
/// after a missing folder, as in "missing/../link".
std::string destination_of(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int kMostLinks = 40;
    fs::path reached = fs::current_path() / path;
    std::error_code error;
    for (int round = 0; round < kMostLinks && !fs::is_other(reached, error); ++round) {
        fs::path next = fs::weakly_canonical(reached, error);
        if (error) {
            break;
        }
        if (fs::is_symlink(next, error)) {
            next = next.parent_path() / fs::read_symlink(next, error);
        }
        if (next == reached) {
            break;
        }
        reached = next;
    }
    return reached;
}

}  // namespace kiln::pipeline::os
