#include "pipeline/driver/scan/scan_stage.h"

#include <algorithm>
#include <future>

#include "pipeline/driver/scan/rescan.h"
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
    hash_changed_sources(found.sources, known_digests.get(), state.database, threads);
    found.libraries = libraries.get();
    found.identities = identify(found.libraries, *found.digests);
    found.linker = found.digests->of(os::own_program());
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
    log.outcome.source_count = std::ranges::count_if(
        state.scan.sources, [](const Source& it) { return it.converter != nullptr; });
    log.end_stage("scan");
    return changes;
}

}  // namespace kiln::pipeline
