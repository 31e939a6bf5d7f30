#include "pipeline/driver/build.h"

#include <algorithm>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/driver/project_lock.h"
#include "pipeline/driver/refresh.h"
#include "pipeline/driver/reports.h"
#include "pipeline/settings/settings_file.h"

namespace kiln::pipeline {
namespace {

/// A lost database, a damaged store and a source that was saved meanwhile each cost another pass.
constexpr int kMostPasses = 4;

bool met_a_changing_file(const Outcome& outcome) {
    return std::ranges::count(outcome.diagnostics, Code::kFileChanged, &Diagnostic::code) > 0;
}

void tidy(Outcome& outcome) {
    std::erase_if(outcome.restored, [&](const auto& it) { return outcome.converted.contains(it); });
    sort_diagnostics(outcome.diagnostics);
}

}  // namespace

Builder::Builder(BuildRequest request) : request_(std::move(request)) {}

Builder::~Builder() = default;

Outcome Builder::build() {
    last_pass_.reset();
    const os::FileLock lock = lock_project();
    Outcome outcome;
    run_and_report(outcome);
    tidy(outcome);
    return outcome;
}

bool Builder::may_read(const std::string& path) {
    return !last_pass_ || last_pass_->may_read(path);
}

std::optional<Outcome> Builder::rebuild(const std::set<std::string>& paths) {
    if (last_pass_ &&
        std::ranges::none_of(paths, [&](const auto& it) { return last_pass_->may_use(it); })) {
        return std::nullopt;
    }
    std::unique_ptr<Refresher> pass = std::move(last_pass_);
    const os::FileLock lock = lock_project();
    Outcome outcome;
    if (pass && pass->refresh(paths, outcome)) {
        last_pass_ = std::move(pass);
    } else {
        pass.reset();
        run_and_report(outcome);
        if (outcome.ok()) {
            inputs_.clear();
        }
        inputs_.insert(outcome.inputs.begin(), outcome.inputs.end());
    }
    tidy(outcome);
    return outcome;
}

/// The last build's report must not stand for one that stopped. A wrong call is no build.
void Builder::run_and_report(Outcome& outcome) try {
    run_passes(outcome);
} catch (const SettingsError& error) {
    write_failure_report(request_.target, request_.reports_folder, error.what());
    throw;
} catch (const UsageError&) {
    throw;
} catch (const std::exception& error) {
    write_failure_report(request_.target, request_.reports_folder, error.what());
    throw;
}

void Builder::run_passes(Outcome& outcome) {
    bool distrust_store = false;
    for (int number = 1;; ++number) {
        try {
            auto pass = std::make_unique<Pass>(request_, distrust_store);
            pass->run(outcome);
            if (!met_a_changing_file(outcome) || number == kMostPasses) {
                last_pass_ = request_.stays ? std::make_unique<Refresher>(std::move(pass), inputs_)
                                            : nullptr;
                return;
            }
        } catch (const DatabaseDamaged&) {
            delete_database();
            if (number == kMostPasses) {
                throw;
            }
        } catch (const StoreDamaged&) {
            distrust_store = true;
            if (number == kMostPasses) {
                throw;
            }
        }
    }
}

}  // namespace kiln::pipeline
