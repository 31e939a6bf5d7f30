#include "pipeline/driver/build.h"

#include <algorithm>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/driver/project_lock.h"
#include "pipeline/driver/reports/pages.h"
#include "pipeline/driver/stages.h"
#include "pipeline/driver/watch/edits.h"

namespace kiln::pipeline {
namespace {

/// A lost database, a damaged store and a source that was saved meanwhile each cost another try.
constexpr int kMostTries = 4;

bool met_a_changing_file(const Outcome& outcome) {
    return std::ranges::count(outcome.diagnostics, Code::kFileChanged, &Diagnostic::code) > 0;
}

}  // namespace

Builder::Builder(BuildRequest request) : request_(std::move(request)) {}

Builder::~Builder() = default;

Outcome Builder::build() {
    last_.reset();
    return build_and_report({});
}

std::optional<Outcome> Builder::rebuild(const Paths& paths) {
    Paths used;
    std::ranges::copy_if(paths, std::inserter(used, used.end()),
                         [&](const std::string& path) { return may_use(path); });
    if (last_ && used.empty()) {
        return std::nullopt;
    }
    Outcome outcome = build_and_report(used);
    if (outcome.ok() && !outcome.inputs.empty()) {
        inputs_.clear();
    }
    inputs_.insert(outcome.inputs.begin(), outcome.inputs.end());
    return outcome;
}

bool Builder::may_read(const std::string& path) const { return !last_ || is_read(*last_, path); }

bool Builder::may_use(const std::string& path) const {
    return !last_ || can_matter(*last_, path, inputs_.contains(path));
}

/// A build that stops replaces the last build's report with its error. A wrong call leaves that
/// report, since no build began.
Outcome Builder::build_and_report(const Paths& changed) {
    const os::FileLock lock = lock_project();
    Outcome outcome;
    try {
        build_until_settled(changed, outcome);
    } catch (const SettingsError& error) {
        write_failure_report(request_.target, request_.reports_folder, error.what());
        throw;
    } catch (const UsageError&) {
        throw;
    } catch (const std::exception& error) {
        write_failure_report(request_.target, request_.reports_folder, error.what());
        throw;
    }
    sort_diagnostics(outcome.diagnostics);
    return outcome;
}

void Builder::build_until_settled(const Paths& changed, Outcome& outcome) {
    bool distrust_store = false;
    for (int number = 1;; ++number) {
        try {
            build_once(changed, distrust_store, outcome);
            if (!met_a_changing_file(outcome) || number == kMostTries) {
                return;
            }
            last_.reset();
        } catch (const DatabaseDamaged&) {
            delete_database();
            if (number == kMostTries) {
                throw;
            }
        } catch (const StoreDamaged&) {
            distrust_store = true;
            if (number == kMostTries) {
                throw;
            }
        }
    }
}

/// A stage that throws may leave the state half changed, so it is kept only after the last stage.
void Builder::build_once(const Paths& changed, bool distrust_store, Outcome& outcome) {
    std::unique_ptr<BuildState> state = std::move(last_);
    const Edits edits = state ? find_edits(*state, changed) : Edits();
    if (edits.is_all) {
        state.reset();
        state = std::make_unique<BuildState>(request_, distrust_store);
    }
    run_stages(*state, edits, outcome);
    if (request_.stays) {
        prepare_for_edits(*state);
    }
    last_ = std::move(state);
}

}  // namespace kiln::pipeline
