#include "pipeline/driver/scan/scan.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {
namespace {

/// Returns why there is nothing at a path, or no error if there is anything at all.
std::error_code absence_at(const std::string& path) try {
    os::stamp_of(path);
    return {};
} catch (const std::system_error& error) {
    const std::error_code cause = error.code();
    const bool is_there = cause == std::errc::is_a_directory || cause == std::errc::not_supported;
    return is_there ? std::error_code() : cause;
}

/// Returns an empty text unless the link leads nowhere. That is an error whatever its name, since
/// the target may have been a folder of assets.
std::string fault_of_link(const std::string& path) {
    const std::error_code cause = absence_at(path);
    return cause ? fmt::format(
                       "this link's target, {}, cannot be read: {}; bring that back, remove the "
                       "link, or add it to ignore in kiln.toml",
                       os::link_target(path), cause.message())
                 : "";
}

struct Listing {
    std::string folder;
    std::vector<Source> files;
    std::vector<std::string> folders;
};

class FolderLister {
public:
    FolderLister(const Settings& settings, const Claims& claims)
        : settings_(settings), claims_(claims) {}

    Listing list(const std::string& folder) const {
        Listing listing{folder + "/"};
        try {
            const std::vector<os::FolderEntry> entries = os::list_folder(folder);
            listing.files.reserve(entries.size());
            for (const os::FolderEntry& entry : entries) {
                add(listing.folder + entry.name, entry, listing);
            }
        } catch (const std::system_error& error) {
            return {.files = {{.path = folder, .failure = error.what()}}};
        }
        return listing;
    }

    /// Returns what the listing of its folder would have of this path.
    Listing list_one(const std::string& path) const {
        Listing listing;
        if (const bool is_link = os::is_link(path); is_link || !absence_at(path)) {
            add(path, {std::string(file_name(path)), os::is_folder(path), is_link}, listing);
        }
        return listing;
    }

private:
    void add(std::string path, const os::FolderEntry& entry, Listing& listing) const {
        const std::string inner = canonical(std::string_view(path).substr(kAssetsPrefix.size()));
        if (is_skipped(inner, entry.is_folder, settings_.ignore)) {
            return;
        }
        if (!is_utf8(entry.name)) {
            listing.files.push_back({.path = path, .failure = "its name is not UTF-8; rename it"});
        } else if (const std::string reason = entry.is_link ? why_off_limits(path) : "";
                   !reason.empty()) {
            listing.files.push_back(
                {.path = path,
                 .converter = entry.is_folder ? nullptr : claims_.converter_for(inner),
                 .failure = "this link " + reason});
        } else if (!entry.is_folder) {
            std::string failure = entry.is_link ? fault_of_link(path) : "";
            listing.files.push_back({.path = std::move(path),
                                     .converter = claims_.converter_for(inner),
                                     .failure = std::move(failure)});
        } else if (entry.is_link && os::links_to_its_parent(path)) {
            listing.files.push_back(
                {.path = path, .failure = "this link leads back to a folder above it; remove it"});
        } else {
            listing.folders.push_back(std::move(path));
        }
    }

    const Settings& settings_;
    const Claims& claims_;
};

/// A listing without a folder holds one source, which belongs among the files of another.
std::vector<Source> join_in_scan_order(std::vector<Listing> listings) {
    std::ranges::sort(listings, {}, &Listing::folder);
    std::size_t count = 0;
    std::size_t loose = 0;
    for (const Listing& listing : listings) {
        count += listing.files.size();
        loose += listing.folder.empty() ? listing.files.size() : 0;
    }
    std::vector<Source> files;
    files.reserve(count);
    for (Listing& listing : listings) {
        std::vector<Source> own = std::move(listing.files);
        std::ranges::move(own, std::back_inserter(files));
    }
    if (loose > 0) {
        std::ranges::sort(files, in_scan_order, &Source::path);
    }
    return files;
}

std::vector<Source> list_files(const FolderLister& lister, Listing top, int threads) {
    std::vector<std::string> folders = std::move(top.folders);
    std::vector<Listing> listings{std::move(top)};
    while (!folders.empty()) {
        const std::size_t first = listings.size();
        listings.resize(first + folders.size());
        os::parallel_for(folders.size(), threads, [&](std::size_t index) {
            listings[first + index] = lister.list(folders[index]);
        });
        folders.clear();
        for (Listing& listing : std::span(listings).subspan(first)) {
            std::ranges::move(listing.folders, std::back_inserter(folders));
        }
    }
    return join_in_scan_order(std::move(listings));
}

/// Files are looked up in their open folder, so that the kernel need not walk each whole path.
void stamp_files(std::span<Source> sources) {
    std::string_view open_path;
    os::Descriptor folder;
    for (Source& source : sources) {
        try_reading(source, [&] {
            if (const std::string_view path = folder_of(source.path); path != open_path) {
                folder = os::open_folder(std::string(path));
                open_path = path;
            }
            source.stamp = os::stamp_in(folder, &source.path[open_path.size() + 1]);
        });
    }
}

std::vector<Source> scan_from(const FolderLister& lister, Listing top, int threads) {
    std::vector<Source> sources = list_files(lister, std::move(top), threads);
    os::parallel_runs(sources.size(), threads, [&](std::size_t first, std::size_t end) {
        stamp_files(std::span(sources).subspan(first, end - first));
    });
    return sources;
}

}  // namespace

std::vector<Source> Scanner::scan_all() const {
    const std::string assets(folder_of(kAssetsPrefix));
    if (!os::is_folder(assets)) {
        throw UsageError("the project has no assets folder; create it beside kiln.toml");
    }
    if (const std::string reason = why_off_limits(assets); !reason.empty()) {
        return {{.path = assets, .failure = "this link " + reason}};
    }
    return scan_from(FolderLister(settings_, claims_), {.folders = {assets}}, threads_);
}

std::vector<Source> Scanner::scan_path(const std::string& path) const {
    const FolderLister lister(settings_, claims_);
    return scan_from(lister, lister.list_one(path), threads_);
}

bool Scanner::enters(const std::string& path) const {
    return !FolderLister(settings_, claims_).list_one(path).folders.empty();
}

}  // namespace kiln::pipeline
