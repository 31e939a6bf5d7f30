#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pipeline/os/descriptor.h"

namespace kiln::pipeline::os {

struct FolderEvent {
    enum class Kind {
        kWriting,  ///< A program has the file open, and may write more.
        kWritten,  ///< It has been closed, or moved here.
        kTouched,
        kGone,
        kNewFolder,
        kLost,  ///< There were too many, and anything may have happened.
    };

    Kind kind{};
    std::string path;
};

/// inotify. It tells of nothing that another machine does to a share.
class FolderEvents {
public:
    FolderEvents();

    /// Watches a file, or a folder without those below it. A path that is not there is skipped.
    /// Throws `std::runtime_error` past the system's limit.
    void watch(const std::string& path);

    /// Waits for events, but no longer than the limit, and returns them.
    std::vector<FolderEvent> take(std::optional<std::chrono::milliseconds> limit);

private:
    Descriptor events_;

    /// Links can give one folder several paths.
    std::map<int, std::set<std::string>> paths_;
};

}  // namespace kiln::pipeline::os
