#include "pipeline/build/build.h"

#include <algorithm>

#include "pipeline/build/database/schema.h"
#include "pipeline/build/pass.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/settings_file.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/job/object_store.h"

namespace kiln::pipeline {
namespace {

/// A lost database, a damaged store and a source that was saved meanwhile each cost another pass.
constexpr int kMostPasses = 4;

bool met_a_changing_file(const Outcome& outcome) {
    return std::ranges::count(outcome.diagnostics, Code::kFileChanged, &Diagnostic::code) > 0;
}

void run_passes(Pass pass, Outcome& outcome) {
    for (int number = 1;; ++number) {
        try {
            run_pass(pass, outcome);
            if (!met_a_changing_file(outcome) || number == kMostPasses) {
                return;
            }
        } catch (const DatabaseDamaged&) {
            delete_database();
            if (number == kMostPasses) {
                throw;
            }
        } catch (const StoreDamaged&) {
            pass.distrust_store = true;
            if (number == kMostPasses) {
                throw;
            }
        }
    }
}

}  // namespace

Outcome build(const BuildRequest& request) {
    if (!os::find_stamp(kSettingsFile)) {
        throw UsageError(
            "there is no kiln.toml here; name the project with -C, or start one with `kiln init`");
    }
    Progress progress;
    os::make_folders(kStateFolder);
    const os::FileLock lock(kLockFile,
                            [&] { progress.print("Waiting for another build of this project"); });

    const Buffer text = os::read_file(kSettingsFile);
    const Settings settings = parse_settings(text_of(text), kSettingsFile, request.converters);
    try {
        check_platform(settings, request.platform);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }

    Outcome outcome;
    run_passes({request, settings, digest_of(text), progress}, outcome);
    std::erase_if(outcome.restored, [&](const auto& it) { return outcome.converted.contains(it); });
    sort_diagnostics(outcome.diagnostics);
    return outcome;
}

}  // namespace kiln::pipeline
