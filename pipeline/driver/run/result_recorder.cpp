#include "pipeline/driver/run/result_recorder.h"

#include <algorithm>

#include "pipeline/driver/database/source_digests.h"
#include "pipeline/driver/database/steps.h"

namespace kiln::pipeline {
namespace {

/// A build that is killed loses no more finished work than this. A large database is saved less
/// often, so that the build works at least `kWorkForEachSave` times as long as it saves.
constexpr std::chrono::seconds kSaveInterval(1);
constexpr int kWorkForEachSave = 30;

std::string title_of(const Batch& batch) {
    const Step& first = *batch.steps.front()->step;
    switch (first.recipe->action) {
        case Action::kCombine: return std::string(batch.converter().name) + " for " + first.subject;
        case Action::kPlaceholder: return "a placeholder for " + first.subject;
        case Action::kExport: return "the export to " + first.subject;
        case Action::kConvert: break;
    }
    return first.subject;
}

}  // namespace

ResultRecorder::ResultRecorder(BuildState& state, BuildLog& log)
    : state_(state), log_(log), next_save_(Clock::now() + kSaveInterval) {}

void ResultRecorder::record_converted(const Batch& batch) {
    for (const StaleStep* stale : batch.steps) {
        const Step& step = *stale->step;
        log_.note_converted(step);
        forget_disproved_digests(step);
        if (step.result.repeatable) {
            record_new_result(step, stale->reason, false);
        } else {
            delete_step(state_.database, state_.target, step);
        }
    }
    if (Clock::now() > next_save_) {
        save();
    }
    log_.progress.advance(batch.steps.size(), title_of(batch));
}

void ResultRecorder::record_fetched(const StaleStep& stale) {
    record_new_result(*stale.step, stale.reason, true);
    log_.note_restored(*stale.step);
}

void ResultRecorder::delete_results(std::span<const StaleStep> steps) {
    if (steps.empty()) {
        return;
    }
    for (const StaleStep& stale : steps) {
        for (const RecordedResult& old : find_results(state_.database, stale.step->key)) {
            delete_result(state_.database, old.id);
        }
    }
    result_log_.flush();
    rewrite_result_log(state_.database);
}

void ResultRecorder::record_new_result(const Step& step, const std::string& reason,
                                       bool is_restored) {
    const Recipe& recipe = *step.recipe;
    if (recorded_recipes_.insert(&recipe).second) {
        insert_recipe(state_.database, recipe.record);
    }
    ResultRecord record{step.key, recipe.record.digest, step.request(), step.inputs(), step.result};
    record.result.started = 0;  // Only a result of this build has that.
    const std::int64_t id = insert_result(state_.database, record);
    record_step(state_.database, state_.target, step, {id, reason, is_restored});
    result_log_.add(recipe.record, std::move(record));
}

/// A file can change and keep its stamp, as when a program writes it through a mapping.
void ResultRecorder::forget_disproved_digests(const Step& step) {
    const StepDetails& details = step.result.details;
    if (std::ranges::count(details.diagnostics, Code::kFileChanged, &Diagnostic::code) > 0) {
        for (const Input& input : step.inputs()) {
            disproved_sources_.insert(input.path);
        }
    }
    for (const Dependency& dependency : details.dependencies) {
        if (dependency.probe == Probe::kContent) {
            state_.scan.digests->forget_unless_it_is(dependency.subject, dependency.answer);
        }
    }
}

void ResultRecorder::save() {
    const Clock::time_point start = Clock::now();
    result_log_.flush();
    state_.database.save();
    const Clock::duration took = Clock::now() - start;
    next_save_ = Clock::now() + std::max<Clock::duration>(kSaveInterval, kWorkForEachSave * took);
}

void ResultRecorder::finish() {
    forget_source_digests(state_.database, disproved_sources_);
    result_log_.flush();
}

}  // namespace kiln::pipeline
