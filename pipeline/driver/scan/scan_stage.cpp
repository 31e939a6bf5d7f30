#include "pipeline/driver/scan/scan_stage.h"

#include <algorithm>
#include <future>

#include "pipeline/os/parallel.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

void scan_project(BuildState& state) {
    const BuildRequest& request = state.request;
    Scan& found = state.scan;
    auto libraries = std::async(std::launch::async, ask_library_versions, request.converters);
    auto known_digests = std::async(std::launch::async,
                                    [&] { return std::make_unique<FileDigests>(state.database); });

    const int threads = std::min(request.jobs, 4 * os::processor_count());
    found.sources = scan_sources(state.settings, request.target, request.converters, threads);
    found.digests = known_digests.get();
    hash_sources(found.sources, *found.digests, threads);

    found.libraries = libraries.get();
    found.identities = identify(found.libraries, *found.digests);
    found.linker = found.digests->of(os::own_program());
    found.digests->save(state.database);
}

}  // namespace

void scan(BuildState& state, const Edits& edits, BuildLog& log) {
    log.progress.show_stage("scanning");
    if (edits.is_all) {
        scan_project(state);
    }
    for (const Edit& edit : edits.items) {
        hash_again(*edit.source, *state.scan.digests);
    }
    log.outcome.source_count = std::ranges::count_if(
        state.scan.sources, [](const Source& it) { return it.converter != nullptr; });
    log.end_stage("scan");
}

}  // namespace kiln::pipeline
