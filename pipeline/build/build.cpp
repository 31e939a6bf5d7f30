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
    read_settings_file();  // Leaves no state in a folder that is not a project.
    Progress progress;
    os::make_folders(kStateFolder);
    const os::FileLock lock(kLockFile,
                            [&] { progress.print("Waiting for another build of this project"); });

    const Buffer text = read_settings_file();
    Settings settings = parse_settings(text_of(text), kSettingsFile, request.converters);
    for (const auto& [key, value] : request.overrides.values) {
        settings.sections.values[key] = value;
    }
    try {
        check_platform(settings, request.platform);
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }

    Outcome outcome;
    const Digest settings_digest =
        Hasher().add(text_of(text)).add(request.overrides.to_text()).finish();
    run_passes({request, settings, settings_digest, progress}, outcome);
    std::erase_if(outcome.restored, [&](const auto& it) { return outcome.converted.contains(it); });
    sort_diagnostics(outcome.diagnostics);
    return outcome;
}

}  // namespace kiln::pipeline
