#pragma once

#include <optional>
#include <string>

namespace kiln::pipeline::os {

/// What a path leads to, once every link on the way is followed.
struct PathTarget {
    enum class Type { kFile, kFolder, kSpecial };

    /// The absolute path, without links. It is empty for what has none, such as a process's pipe.
    std::string path;
    Type type = Type::kFile;
};

/// Returns what a path leads to, or nothing if nothing is there. It opens no file, and never
/// throws.
std::optional<PathTarget> find_target(const std::string& path);

}  // namespace kiln::pipeline::os
