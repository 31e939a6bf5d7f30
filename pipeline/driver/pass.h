#pragma once

#include "pipeline/driver/build.h"
#include "pipeline/driver/plan/plan.h"
#include "pipeline/driver/run/step_runner.h"
#include "pipeline/driver/scan/claims.h"
#include "pipeline/link/budgets.h"
#include "pipeline/link/publish.h"

namespace kiln::pipeline {

/// One way from the scan to the published packs. A build is nearly always one pass. The project
/// must be locked during each call.
class Pass {
public:
    /// Throws `UsageError` and `DatabaseDamaged`.
    Pass(const BuildRequest& request, bool distrust_store);

    /// Adds to the outcome's sources and spans, and replaces the rest of it. Throws
    /// `DatabaseDamaged` and `StoreDamaged`.
    void run(Outcome& outcome);

private:
    friend class Refresher;

    void scan();
    Digest digest_inputs() const;
    bool repeat_last_build(const Digest& inputs, DependencyCheck& dependencies, Outcome& outcome);
    bool output_is_untouched();
    void build(const Digest& inputs, DependencyCheck& dependencies, Outcome& outcome);
    StepRunner::Context runner_context(DependencyCheck& dependencies, Outcome& outcome);
    void run_steps(DependencyCheck& dependencies, Outcome& outcome);
    void link();
    void gather_diagnostics(Outcome& outcome);
    void write_reports(std::string stamp, Outcome& outcome) const;
    void note_inputs(Outcome& outcome);
    void end_stage(const char* name, Outcome& outcome);

    std::size_t count_sources() const;

    /// Null if none takes the file at this path in the project.
    const ConverterSpec* converter_for(const std::string& path) const;

    const BuildRequest& request_;
    std::string target_;
    bool distrust_store_;
    Buffer settings_text_;
    Settings settings_;
    Claims claims_{settings_, request_.target, request_.converters};
    Database database_;
    ObjectStore store_{kStoreFolder};
    std::unique_ptr<SharedCache> cache_;
    std::unique_ptr<Progress> progress_;
    std::int64_t stage_start_ = 0;

    std::vector<Source> sources_;
    std::unique_ptr<FileDigests> digests_;
    LibraryVersions versions_;
    Identities identities_;
    Digest linker_;
    std::unique_ptr<Planner> planner_;
    Phases phases_;
    LinkSet links_;
    std::vector<BudgetUse> budgets_;
    std::vector<Diagnostic> own_faults_;  ///< Of the scan and the link.
    std::unique_ptr<Publisher> publisher_;
};

}  // namespace kiln::pipeline
