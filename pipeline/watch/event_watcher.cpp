#include <algorithm>
#include <map>
#include <ranges>

#include "pipeline/core/asset_name.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/os/folder_events.h"
#include "pipeline/core/passed_over.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/unicode.h"
#include "pipeline/watch/watcher.h"

namespace kiln::pipeline {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using EventKind = os::FolderEvent::Kind;

/// How long after each kind of event the next is still expected. A program that holds a file open
/// without writing is given up on, and one that has moved a file away may be about to replace it.
constexpr auto kAfterWriting = 10s;
constexpr auto kAfterGoing = 250ms;
constexpr auto kAfterOthers = 4ms;

const std::string kAssets(folder_of(kAssetsPrefix));

class EventWatcher : public Watcher {
public:
    EventWatcher() {
        events_.watch(".");
        watch_tree(kAssets);
    }

    void add(const Paths& files) override {
        for (const std::string& file : files) {
            if (!file.starts_with(kAssetsPrefix)) {
                others_.insert(file);
                events_.watch(folder_of(file).empty() ? "." : std::string(folder_of(file)));
            }
        }
    }

    Paths wait(const PathFilter& is_of_use) override {
        changed_.clear();
        written_.clear();
        expected_.clear();
        while (true) {
            std::erase_if(expected_, [](const auto& it) { return it.second <= Clock::now(); });
            std::vector<os::FolderEvent> events = events_.take(time_to_wait());
            std::erase_if(events, [&](const os::FolderEvent& it) {
                return it.kind == EventKind::kWriting && os::find_stamp(it.path) &&
                       !is_of_use(it.path);
            });
            std::ranges::for_each(events, [&](const os::FolderEvent& it) { note(it); });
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

    /// A folder tells nothing of the files that its links lead to.
    void watch_tree(const std::string& top) {
        for (const std::string& folder : folders_from(top)) {
            events_.watch(folder);
        }
        // Once more, for those that were made in between.
        for (const std::string& folder : folders_from(top)) {
            events_.watch(folder);
            watch_links_in(folder);
        }
    }

    void watch_links_in(const std::string& folder) try {
        for (const os::FolderEntry& entry : os::list_folder(folder)) {
            if (entry.is_link && !entry.is_folder) {
                events_.watch(folder + "/" + entry.name);
            }
        }
    } catch (const std::system_error&) {
        return;  // It has just gone.
    }

    bool matters(const std::string& path) const {
        if (!path.starts_with(kAssetsPrefix)) {
            return path == kAssets || others_.contains(path);
        }
        return !is_passed_over(canonical(file_name(path)), false, {}) || os::is_folder(path);
    }

    void note(const os::FolderEvent& event) {
        const bool is_lost = event.kind == EventKind::kLost;
        if (!is_lost && !matters(event.path)) {
            return;
        }
        if (is_lost || event.kind == EventKind::kNewFolder) {
            watch_tree(is_lost ? kAssets : event.path);
        } else if (event.kind != EventKind::kWriting && os::is_link(event.path)) {
            events_.watch(event.path);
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
                // One that was written and then moved was only a step on the way to another.
                until = Clock::now() + (written_.contains(event.path) ? kAfterOthers : kAfterGoing);
                break;
            default: until = Clock::now() + kAfterGoing;
        }
        if (event.kind == EventKind::kWriting) {
            written_.insert(event.path);
        }
    }

    os::FolderEvents events_;
    Paths others_;
    Paths changed_;
    Paths written_;
    std::map<std::string, Clock::time_point> expected_;
};

}  // namespace

std::unique_ptr<Watcher> watch_by_events() { return std::make_unique<EventWatcher>(); }

}  // namespace kiln::pipeline
