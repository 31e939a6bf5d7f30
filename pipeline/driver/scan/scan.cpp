#include "pipeline/driver/scan/scan.h"

#include <algorithm>
#include <iterator>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/scan/claims.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/skipped_files.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {
namespace {

struct Listing {
    std::vector<Source> files;
    std::vector<std::string> folders;
};

class FolderLister {
public:
    FolderLister(const Settings& settings, const Claims& claims)
        : settings_(settings), claims_(claims) {}

    Listing list(const std::string& folder) const {
        Listing listing;
        try {
            for (const os::FolderEntry& entry : os::list_folder(folder)) {
                add(folder + "/" + entry.name, entry, listing);
            }
        } catch (const std::system_error& error) {
            listing.files.push_back({.path = folder, .failure = error.what()});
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
            listing.files.push_back({std::move(path), claims_.converter_for(inner)});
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

std::vector<Source> list_files(const FolderLister& lister, int threads) {
    std::vector<std::string> folders{std::string(folder_of(kAssetsPrefix))};
    if (!os::is_folder(folders.front())) {
        throw UsageError("the project has no assets folder; create it beside kiln.toml");
    }
    std::vector<Listing> listings;
    std::size_t count = 0;
    while (!folders.empty()) {
        const std::size_t first = listings.size();
        listings.resize(first + folders.size());
        os::parallel_for(folders.size(), threads, [&](std::size_t index) {
            listings[first + index] = lister.list(folders[index]);
        });
        folders.clear();
        for (Listing& listing : std::span(listings).subspan(first)) {
            std::ranges::move(listing.folders, std::back_inserter(folders));
            count += listing.files.size();
        }
    }
    std::vector<Source> files;
    files.reserve(count);
    for (Listing& listing : listings) {
        std::ranges::move(listing.files, std::back_inserter(files));
    }
    return files;
}

/// Runs `read` unless the source needs no reading or has failed, and notes a failure.
template <class Read>
void try_reading(Source& source, const Read& read) {
    if (source.converter == nullptr || !source.failure.empty()) {
        return;
    }
    try {
        read();
    } catch (const std::system_error& error) {
        source.failure = "the file cannot be read: " + error.code().message();
    }
}

/// Going from an open folder spares the kernel the walk down each whole path.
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

}  // namespace

std::vector<Source> scan_sources(const Settings& settings, const Target& target,
                                 Converters converters, int threads) {
    const Claims claims(settings, target, converters);
    std::vector<Source> sources = list_files(FolderLister(settings, claims), threads);
    os::parallel_runs(sources.size(), threads, [&](std::size_t first, std::size_t end) {
        stamp_files(std::span(sources).subspan(first, end - first));
    });
    return sources;
}

void hash_sources(std::vector<Source>& sources, FileDigests& digests, int threads) {
    os::parallel_runs(sources.size(), threads, [&](std::size_t first, std::size_t end) {
        for (Source& source : std::span(sources).subspan(first, end - first)) {
            try_reading(source, [&] { source.digest = digests.of(source.path, source.stamp); });
        }
    });
}

void hash_again(Source& source, FileDigests& digests) {
    if (const std::string reason = why_off_limits(source.path); !reason.empty()) {
        source.failure = "this link " + reason;
    }
    try_reading(source, [&] {
        source.stamp = os::stamp_of(source.path);
        source.digest = digests.of(source.path, source.stamp);
    });
}

}  // namespace kiln::pipeline
