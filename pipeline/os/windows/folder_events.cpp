// Windows does not tell when a file is closed. A file counts as written once it has been quiet for
// a moment and no one has it open for writing. Excel never closes a workbook, so for those a longer
// quiet will do.
#include "pipeline/os/folder_events.h"

#include <algorithm>
#include <array>
#include <list>
#include <map>
#include <set>

#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/path_target.h"
#include "pipeline/os/windows/folder_watch.h"

namespace kiln::pipeline::os {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Kind = FolderEvent::Kind;
using Events = std::vector<FolderEvent>;

constexpr auto kQuietIfClosed = 40ms;
constexpr auto kQuietIfOpenInExcel = 1s;
constexpr auto kBetweenReopenings = 2s;

bool may_be_open_in_excel(const std::string& path) {
    return has_extension(path, std::array{"csv", "tsv", "xlsm", "xlsx", "xml"});
}

bool is_open_for_writing(const std::string& path) {
    const Descriptor file =
        own(CreateFileW(native_path(path).c_str(), GENERIC_READ,
                        FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING, 0, nullptr));
    return !is_open(file) && GetLastError() == ERROR_SHARING_VIOLATION;
}

/// Returns nothing for a folder whose date has changed with its entries.
std::optional<Kind> kind_of(const FolderChange& change) {
    if (change.action == FILE_ACTION_REMOVED || change.action == FILE_ACTION_RENAMED_OLD_NAME) {
        return Kind::kGone;
    }
    if (is_folder(change.path)) {
        return change.action != FILE_ACTION_MODIFIED ? std::optional(Kind::kNewFolder)
                                                     : std::nullopt;
    }
    return change.action == FILE_ACTION_RENAMED_NEW_NAME ? Kind::kWritten : Kind::kWriting;
}

}  // namespace

class FolderEvents::Watches {
public:
    void add(const std::string& path, bool is_tree) {
        const std::optional<PathTarget> target = find_target(path);
        if (!target || target->type == PathTarget::Type::kSpecial) {
            return;
        }
        const bool is_file = target->type == PathTarget::Type::kFile;
        names_[target->path].insert(path);
        open(is_file ? std::string(folder_of(target->path)) : target->path, is_tree && !is_file);
    }

    Events take(std::optional<std::chrono::milliseconds> limit) {
        const Clock::time_point deadline = limit ? Clock::now() + *limit : Clock::time_point::max();
        Events events;
        do {
            wait_until(deadline);
            for (FolderWatch& watch : watches_) {
                for (const FolderChange& change : watch.take()) {
                    note(change, events);
                }
            }
            note_finished_files(events);
            reopen_ended_watches(events);
        } while (events.empty() && Clock::now() < deadline);
        return events;
    }

private:
    /// A folder above the project may not be open to this user, and is then skipped.
    void open(const std::string& folder, bool is_tree) try {
        const auto covers = [&](const FolderWatch& it) { return it.covers(folder, is_tree); };
        watches_.remove_if([&](const FolderWatch& it) { return covers(it) && !it.is_current(); });
        if (std::ranges::none_of(watches_, covers)) {
            watches_.emplace_back(folder, is_tree, port_);
        }
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::permission_denied &&
            error.code() != std::errc::no_such_file_or_directory) {
            throw std::runtime_error(std::string(error.what()) + "; use --poll");
        }
    }

    /// A removed folder stays in the way while it is open. It may come back, as a share does.
    void reopen_ended_watches(Events& events) {
        for (const FolderWatch& watch : watches_) {
            if (watch.has_ended()) {
                ended_.emplace(watch.folder(), watch.is_tree());
            }
        }
        watches_.remove_if([](const FolderWatch& it) { return it.has_ended(); });
        for (const auto& [folder, is_tree] : std::exchange(ended_, {})) {
            if (is_folder(folder)) {
                open(folder, is_tree);
                events.push_back({Kind::kLost});
            } else {
                ended_.emplace(folder, is_tree);
            }
        }
    }

    void wait_until(Clock::time_point deadline) const {
        if (!ended_.empty()) {
            deadline = std::min(deadline, Clock::now() + kBetweenReopenings);
        }
        if (!unfinished_.empty()) {
            deadline = std::min(deadline, Clock::now() + kQuietIfClosed);
        }
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        DWORD size = 0;
        ULONG_PTR key = 0;
        OVERLAPPED* call = nullptr;
        GetQueuedCompletionStatus(
            handle_of(port_), &size, &key, &call,
            static_cast<DWORD>(std::clamp<std::int64_t>(left.count(), 0, INFINITE)));
    }

    void note(const FolderChange& change, Events& events) {
        if (change.action == FolderChange::kLost) {
            events.push_back({Kind::kLost});
        } else if (const std::optional<Kind> kind = kind_of(change)) {
            unfinished_.erase(change.path);
            if (report(*kind, change.path, events) && kind == Kind::kWriting) {
                unfinished_[change.path] = Clock::now();
            }
        }
    }

    void note_finished_files(Events& events) {
        std::erase_if(unfinished_, [&](const auto& file) {
            const Clock::duration quiet = Clock::now() - file.second;
            const bool is_finished =
                (quiet >= kQuietIfOpenInExcel && may_be_open_in_excel(file.first)) ||
                (quiet >= kQuietIfClosed && !is_open_for_writing(file.first));
            if (is_finished) {
                report(Kind::kWritten, file.first, events);
            }
            return is_finished;
        });
    }

    /// Adds an event for each path by which the caller knows the file or its folder, and returns
    /// whether there is any.
    bool report(Kind kind, const std::string& path, Events& events) const {
        std::set<std::string> paths;
        if (const auto own_names = names_.find(path); own_names != names_.end()) {
            paths = own_names->second;
        }
        if (const auto folder = names_.find(std::string(folder_of(path))); folder != names_.end()) {
            for (const std::string& name : folder->second) {
                paths.insert(normal_path(name + "/" + std::string(file_name(path))));
            }
        }
        for (const std::string& name : paths) {
            events.push_back({kind, name});
        }
        return !paths.empty();
    }

    Descriptor port_ = checked(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 1), "watch",
                               "the project");
    std::list<FolderWatch> watches_;
    std::set<std::pair<std::string, bool>> ended_;  ///< Each folder, and whether it was a tree.

    /// The caller's paths, by where they lead. Links can give one folder several.
    std::map<std::string, std::set<std::string>> names_;

    /// The files that are being written, with the time of their last change.
    std::map<std::string, Clock::time_point> unfinished_;
};

FolderEvents::FolderEvents() : watches_(std::make_unique<Watches>()) {}
FolderEvents::~FolderEvents() = default;

void FolderEvents::watch(const std::string& path) { watches_->add(path, false); }
void FolderEvents::watch_in_tree(const std::string& folder) { watches_->add(folder, true); }

Events FolderEvents::take(std::optional<std::chrono::milliseconds> limit) {
    return watches_->take(limit);
}

}  // namespace kiln::pipeline::os
