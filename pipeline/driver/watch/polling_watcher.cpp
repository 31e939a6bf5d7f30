#include <algorithm>
#include <map>
#include <thread>
#include <utility>

#include "pipeline/driver/watch/watcher.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

using Clock = std::chrono::steady_clock;
using Stamps = std::map<std::string, std::optional<os::Stamp>>;

constexpr std::chrono::milliseconds kShortestPause(500);

void add_stamps_in(const std::string& folder, Stamps& stamps) try {
    for (const os::FolderEntry& entry : os::list_folder(folder)) {
        if (!entry.is_folder && !is_skipped(canonical(entry.name), false, {})) {
            stamps[folder + "/" + entry.name] = os::find_stamp(folder + "/" + entry.name);
        }
    }
} catch (const std::system_error&) {
    return;  // Its files count as gone.
}

Paths changed_paths(const Stamps& before, const Stamps& now) {
    Paths paths;
    const auto add_missing = [&](const Stamps& from, const Stamps& in) {
        for (const auto& [path, stamp] : from) {
            if (const auto other = in.find(path); other == in.end() || other->second != stamp) {
                paths.insert(path);
            }
        }
    };
    add_missing(before, now);
    add_missing(now, before);
    return paths;
}

class PollingWatcher : public Watcher {
public:
    PollingWatcher() { stamps_ = look(); }

    void add(const Paths& files) override {
        for (const std::string& file : files) {
            if (is_extension_pattern(file)) {
                patterns_.insert(file);
            } else if (!is_watched_anyway(file) && others_.insert(file).second) {
                stamps_[file] = os::find_stamp(file);
            }
        }
    }

    /// A file counts as written once it has stayed the same for two looks.
    Paths wait(const PathFilter& is_read, const Notice& tell_of_long_wait) override {
        constexpr int kLooksOfALongWait = 4;
        Paths changed;
        std::map<std::string, int> busy_looks;
        for (int quiet_looks = 0; changed.empty() || quiet_looks < 2;) {
            std::this_thread::sleep_for(pause_);
            const Stamps before = std::exchange(stamps_, look());
            Paths paths = changed_paths(before, stamps_);
            changed.insert(paths.begin(), paths.end());
            std::erase_if(paths, std::not_fn(is_read));
            for (const std::string& path : paths) {
                if (++busy_looks[path] == kLooksOfALongWait) {
                    tell_of_long_wait(path);
                }
            }
            quiet_looks = paths.empty() ? quiet_looks + 1 : 0;
        }
        return changed;
    }

private:
    /// Returns the stamps of all watched files. It also sets the pause, so that a slow share is
    /// busy for no more than a quarter of the time.
    Stamps look() {
        const Clock::time_point start = Clock::now();
        Stamps stamps;
        for (const std::string& folder : folders_from(std::string(folder_of(kAssetsPrefix)))) {
            add_stamps_in(folder, stamps);
        }
        for (const std::string& file : others_) {
            stamps[file] = os::find_stamp(file);
        }
        for (const os::FolderEntry& entry :
             patterns_.empty() ? std::vector<os::FolderEntry>() : os::list_folder(".")) {
            if (patterns_.contains(extension_pattern_of(entry.name))) {
                stamps[entry.name] = os::find_stamp(entry.name);
            }
        }
        pause_ = std::max<Clock::duration>(3 * (Clock::now() - start), kShortestPause);
        return stamps;
    }

    Paths others_;
    Paths patterns_;
    Stamps stamps_;
    Clock::duration pause_{};
};

}  // namespace

std::unique_ptr<Watcher> watch_by_polling() { return std::make_unique<PollingWatcher>(); }

}  // namespace kiln::pipeline
