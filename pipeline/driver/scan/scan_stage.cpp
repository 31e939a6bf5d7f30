#include "pipeline/driver/scan/scan_stage.h"

#include <algorithm>
#include <future>
#include <iterator>

#include "pipeline/driver/scan/rescan.h"
#include "pipeline/driver/scan/shadowing.h"
#include "pipeline/driver/scan/source_hashing.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

void scan_project(BuildState& state, const Scanner& scanner, int threads) {
    Scan& found = state.scan;
    auto libraries = std::async(std::launch::async, ask_library_versions, state.request.converters);
    auto known_digests = std::async(std::launch::async, [&] {
        found.digests = std::make_unique<FileDigests>(state.database);
        return SourceDigests(state.database);
    });
    found.sources = scanner.scan_all();
    found.shadowed = mark_shadowed(found.sources).warnings;
    hash_changed_sources(found.sources, known_digests.get(), state.database, threads);
    found.libraries = libraries.get();
    found.identities = identify(found.libraries, *found.digests);
    found.linker = found.digests->of(os::own_program());
}

/// A source that comes or goes may shadow another of its name, or stop shadowing it.
void update_shadows(Scan& found, SourceChanges& changes, int threads) {
    Shadowing shadowing = mark_shadowed(found.sources);
    found.shadowed = std::move(shadowing.warnings);
    hash_sources(shadowing.changed, threads);
    for (std::vector<std::string>* paths : {&changes.changed, &changes.came_or_went}) {
        std::ranges::transform(shadowing.changed, std::back_inserter(*paths), &Source::path);
        std::ranges::sort(*paths, in_scan_order);
        paths->erase(std::unique(paths->begin(), paths->end()), paths->end());
    }
}

}  // namespace

SourceChanges scan(BuildState& state, const Edits& edits, BuildLog& log) {
    log.progress.show_stage("scanning");
    const int threads = std::min(state.request.jobs, 4 * os::processor_count());
    const Scanner scanner(state.settings, state.claims, threads);
    SourceChanges changes;
    if (edits.is_all) {
        scan_project(state, scanner, threads);
    } else {
        changes = rescan(state.scan.sources, edits.paths, scanner, threads);
    }
    if (!changes.came_or_went.empty()) {
        update_shadows(state.scan, changes, threads);
    }
    log.outcome.source_count = std::ranges::count_if(state.scan.sources, &Source::is_built);
    log.end_stage("scan");
    return changes;
}

}  // namespace kiln::pipeline
