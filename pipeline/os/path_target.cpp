#include "pipeline/os/path_target.h"

#include <filesystem>

namespace kiln::pipeline::os {

std::optional<PathTarget> find_target(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        return std::nullopt;
    }
    PathTarget target{fs::canonical(path, error), PathTarget::Type::kSpecial};
    if (!error && fs::is_regular_file(status)) {
        target.type = PathTarget::Type::kFile;
    } else if (!error && fs::is_directory(status)) {
        target.type = PathTarget::Type::kFolder;
    }
    return target;
}

}  // namespace kiln::pipeline::os
