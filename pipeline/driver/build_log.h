#pragma once

#include <utility>

#include "pipeline/driver/plan/step.h"
#include "pipeline/os/file.h"
#include "pipeline/report/outcome.h"
#include "pipeline/report/progress.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// The stages report through this: their progress on the terminal, and what they did in the
/// outcome.
struct BuildLog {
    Outcome& outcome;
    Progress progress;
    std::int64_t stage_start = os::now_ns() / 1000;

    std::vector<const Step*> timed_steps;  ///< Those that ran in this build.

    void note_converted(const Step& step) {
        add_sources(step, outcome.converted);
        if (step.result.started > 0) {
            timed_steps.push_back(&step);
        }
    }

    void note_restored(const Step& step) const { add_sources(step, outcome.restored); }

    void end_stage(const char* name) {
        const std::int64_t start = std::exchange(stage_start, os::now_ns() / 1000);
        outcome.spans.push_back({name, "", start, stage_start - start});
    }

private:
    static void add_sources(const Step& step, PathList& sources) {
        if (step.recipe->action != Action::kPlaceholder) {
            for (const std::string& path : step.sources()) {
                sources.add(path);
            }
        }
    }
};

/// Adds a warning about the cache or a share. `[severity]` applies to it, but `--strict` does not,
/// since the sources are not at fault.
inline void add_machine_warning(const Diagnostic& warning, const Settings& settings,
                                Outcome& outcome) {
    std::vector<Diagnostic> settled{warning};
    settle_severities(settings, false, settled);
    outcome.diagnostics.insert(outcome.diagnostics.end(), settled.begin(), settled.end());
}

}  // namespace kiln::pipeline
