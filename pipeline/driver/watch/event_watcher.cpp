#include <algorithm>
#include <map>
#include <ranges>

#include "pipeline/driver/watch/watcher.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/folder_events.h"

namespace kiln::pipeline {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using EventKind = os::FolderEvent::Kind;

/// How long the watcher waits for a further event after each kind. It gives up on a program that
/// holds a file open without writing. A program that has moved a file away may be about to replace
/// it.
constexpr auto kAfterWriting = 10s;
constexpr auto kAfterGoing = 250ms;
constexpr auto kAfterOthers = 4ms;

constexpr auto kLongWait = 2s;

const std::string kAssets(folder_of(kAssetsPrefix));

class EventWatcher : public Watcher {
public:
    EventWatcher() {
        events_.watch(".");
        watch_tree(kAssets);
    }

    void add(const Paths& files) override {
        for (const std::string& file : files) {
            if (is_extension_pattern(file)) {
                patterns_.insert(file);
            } else if (!is_watched_anyway(file)) {
                watch_other(file);
            }
        }
    }

    Paths wait(const PathFilter& is_read, const Notice& tell_of_long_wait) override {
        changed_.clear();
        written_.clear();
        expected_.clear();
        while (true) {
            std::erase_if(expected_, [](const auto& it) { return it.second <= Clock::now(); });
            std::vector<os::FolderEvent> events = events_.take(time_to_wait());
            std::erase_if(events, [&](const os::FolderEvent& it) {
                return it.kind == EventKind::kWriting && os::find_stamp(it.path) &&
                       !is_read(it.path);
            });
            for (const os::FolderEvent& event : events) {
                note(event);
                if (has_become_long(event)) {
                    tell_of_long_wait(event.path);
                }
            }
            if (events.empty() && expected_.empty() && !changed_.empty()) {
                return changed_;
            }
        }
    }

private:
    std::optional<std::chrono::milliseconds> time_to_wait() const {
        if (expected_.empty()) {
            return changed_.empty() ? std::nullopt : std::optional(0ms);
        }
        const auto last = std::ranges::max(expected_ | std::views::values);
        return std::max(std::chrono::ceil<std::chrono::milliseconds>(last - Clock::now()), 0ms);
    }

    /// Returns true, once for each file, when it has been written to for longer than `kLongWait`.
    bool has_become_long(const os::FolderEvent& event) {
        const auto first = written_.find(event.path);
        if (first == written_.end() || Clock::now() - kLongWait < first->second) {
            return false;
        }
        first->second = Clock::time_point::max();
        return event.kind == EventKind::kWriting;
    }

    /// Watches a file that is no source. It also watches each folder on the way, which may go and
    /// come back, and the target of each link.
    void watch_other(const std::string& file) { watch_way_to(file, file); }

    void watch_way_to(const std::string& target, const std::string& file) {
        constexpr std::size_t kMostWays = 40;
        std::vector<std::string> ways{target};
        for (std::size_t index = 0; index < std::min(ways.size(), kMostWays); ++index) {
            const std::string way = ways[index];
            for (std::string path = way; !path.empty(); path = std::string(folder_of(path))) {
                others_[os::normal_path(path)].insert(file);
                events_.watch(folder_of(path).empty() ? "." : std::string(folder_of(path)));
                if (const std::string next = os::link_target(path); !next.empty()) {
                    ways.push_back(next + way.substr(path.size()));
                }
            }
        }
    }

    /// A folder gives no events for the targets of its links, so those are watched separately.
    void watch_tree(const std::string& top) {
        for (const std::string& folder : folders_from(top)) {
            events_.watch_in_tree(folder);
        }
        // The second listing finds the folders that were made during the first.
        for (const std::string& folder : folders_from(top)) {
            events_.watch_in_tree(folder);
            watch_links_in(folder);
        }
    }

    /// A link's target may go and come back, and only the folder that holds the target reports
    /// that.
    void watch_link(const std::string& link) {
        events_.watch(link);
        watch_way_to(os::link_target(link), link);
    }

    void watch_links_in(const std::string& folder) try {
        for (const os::FolderEntry& entry : os::list_folder(folder)) {
            if (entry.is_link) {
                watch_link(folder + "/" + entry.name);
            }
        }
    } catch (const std::system_error&) {
        return;  // It has just gone.
    }

    void watch_what_is_at(const std::string& path) {
        const bool is_link = os::is_link(path);
        if (is_link) {
            watch_link(path);
        }
        if (os::is_folder(path) && !(is_link && os::links_to_its_parent(path))) {
            watch_tree(path);
        }
    }

    static bool is_among_sources(const std::string& path) {
        if (!path.starts_with(kAssetsPrefix)) {
            return path == kAssets;
        }
        return !is_skipped(canonical(file_name(path)), false, {}) || os::is_folder(path);
    }

    void note(const os::FolderEvent& event) {
        const bool is_lost = event.kind == EventKind::kLost;
        if (const auto others = others_.find(event.path); others != others_.end()) {
            for (const std::string& file : Paths(others->second)) {
                const bool is_source = is_watched_anyway(file);
                is_source ? watch_what_is_at(file) : watch_other(file);
                changed_.insert(file);
            }
            expect_after(event);
        }
        if (patterns_.contains(extension_pattern_of(event.path))) {
            changed_.insert(event.path);
            expect_after(event);
        }
        if (!is_lost && !is_among_sources(event.path)) {
            return;
        }
        if (is_lost) {
            watch_tree(kAssets);
        } else if (event.kind != EventKind::kWriting) {
            watch_what_is_at(event.path);
        }
        changed_.insert(is_lost ? kAnything : event.path);
        expect_after(event);
    }

    void expect_after(const os::FolderEvent& event) {
        Clock::time_point& until = expected_[event.path];
        switch (event.kind) {
            case EventKind::kWriting: until = Clock::now() + kAfterWriting; break;
            case EventKind::kTouched: until = std::max(until, Clock::now() + kAfterOthers); break;
            case EventKind::kWritten: until = Clock::now() + kAfterOthers; break;
            case EventKind::kGone:
                // A file that was written and then moved away was an editor's temporary file.
                until = Clock::now() + (written_.contains(event.path) ? kAfterOthers : kAfterGoing);
                break;
            default: until = Clock::now() + kAfterGoing;
        }
        if (event.kind == EventKind::kWriting) {
            written_.emplace(event.path, Clock::now());
        }
    }

    os::FolderEvents events_;
    std::map<std::string, Paths> others_;  ///< By the paths whose events tell of them.
    Paths patterns_;
    Paths changed_;
    std::map<std::string, Clock::time_point> written_;  ///< Since when.
    std::map<std::string, Clock::time_point> expected_;
};

}  // namespace

std::unique_ptr<Watcher> watch_by_events() { return std::make_unique<EventWatcher>(); }

}  // namespace kiln::pipeline
