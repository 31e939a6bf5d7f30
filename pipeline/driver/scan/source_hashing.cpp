#include "pipeline/driver/scan/source_hashing.h"

#include <algorithm>

#include "pipeline/driver/database/file_digests.h"
#include "pipeline/driver/scan/scan.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

struct SourceFolder {
    std::string_view path;
    std::span<Source> sources;
    std::vector<Source*> unknown;  ///< These have to be hashed.
    bool has_changed = false;
};

std::vector<SourceFolder> split_by_folder(std::span<Source> sources) {
    std::vector<SourceFolder> folders;
    while (!sources.empty()) {
        const std::string_view path = folder_of(sources.front().path);
        const auto is_in_it = [&](const Source& it) { return folder_of(it.path) == path; };
        const auto count = std::ranges::partition_point(sources, is_in_it) - sources.begin();
        folders.push_back({path, sources.first(count)});
        sources = sources.subspan(count);
    }
    return folders;
}

/// Returns what is known of a source, or null. It drops that and all earlier names from `known`.
const KnownSource* take_known(std::span<const KnownSource>& known, const Source& source) {
    const std::string_view name = file_name(source.path);
    while (!known.empty()) {
        const KnownSource& first = known.front();
        const int order = first.name.compare(name);
        if (order > 0) {
            break;
        }
        known = known.subspan(1);
        if (order == 0) {
            return &first;
        }
    }
    return nullptr;
}

void recall_digests(SourceFolder& folder, const SourceDigests& digests) {
    const std::vector<KnownSource> known = digests.in_folder(folder.path);
    std::span<const KnownSource> rest = known;
    std::size_t still_there = 0;
    for (Source& source : folder.sources) {
        const KnownSource* before = take_known(rest, source);
        still_there += before != nullptr ? 1 : 0;
        if (!source.is_converted()) {
            continue;
        }
        if (before != nullptr && before->stamp == source.stamp) {
            source.digest = before->digest;
        } else {
            folder.unknown.push_back(&source);
        }
    }
    folder.has_changed = !folder.unknown.empty() || still_there < known.size();
}

/// A source that this build leaves out keeps its digest for another variant's.
std::vector<KnownSource> worth_keeping(const SourceFolder& folder, const SourceDigests& digests,
                                       std::int64_t start_of_hashing) {
    const std::vector<KnownSource> known = digests.in_folder(folder.path);
    std::span<const KnownSource> rest = known;
    std::vector<KnownSource> kept;
    for (const Source& source : folder.sources) {
        const KnownSource* before = take_known(rest, source);
        if (source.is_converted() && has_settled(source.stamp, start_of_hashing)) {
            kept.push_back({file_name(source.path), source.stamp, source.digest});
        } else if (source.converter == nullptr && before != nullptr) {
            kept.push_back(*before);
        }
    }
    return kept;
}

}  // namespace

void hash_changed_sources(std::span<Source> sources, const SourceDigests& known, Database& database,
                          int threads) {
    std::vector<SourceFolder> folders = split_by_folder(sources);
    os::parallel_for(folders.size(), threads,
                     [&](std::size_t index) { recall_digests(folders[index], known); });

    std::vector<Source*> unknown;
    for (const SourceFolder& folder : folders) {
        unknown.insert(unknown.end(), folder.unknown.begin(), folder.unknown.end());
    }
    const std::int64_t start_of_hashing = os::now_ns();
    hash_sources(unknown, threads);

    std::vector<std::string_view> paths;
    for (const SourceFolder& folder : folders) {
        if (folder.has_changed) {
            record_source_digests(database, folder.path,
                                  worth_keeping(folder, known, start_of_hashing));
        }
        paths.push_back(folder.path);
    }
    std::ranges::sort(paths);
    known.forget_other_folders(database, paths);
}

void hash_sources(std::span<Source* const> sources, int threads) {
    os::parallel_runs(sources.size(), threads, [&](std::size_t first, std::size_t end) {
        for (Source* source : sources.subspan(first, end - first)) {
            try_reading(*source, [&] { source->digest = digest_of_file(source->path); });
        }
    });
}

}  // namespace kiln::pipeline
