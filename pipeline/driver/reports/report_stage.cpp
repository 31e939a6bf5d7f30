#include "pipeline/driver/reports/report_stage.h"

#include <ranges>

#include "pipeline/driver/reports/export_step.h"
#include "pipeline/driver/reports/pages.h"
#include "pipeline/driver/reports/translator_answers.h"
#include "pipeline/report/page/origins.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

std::vector<const Output*> find_left_out(const BuildState& state) {
    if (state.settings.sections.get(project_settings::kRoots).empty()) {
        return {};
    }
    std::vector<const Output*> left_out;
    for (const Step& step : steps_of(state.plan.phases)) {
        for (const Output& it : step.result.outputs) {
            if (it.kind != Kind::kIntermediate &&
                state.link.set.find(it.kind, it.name) == nullptr) {
                left_out.push_back(&it);
            }
        }
    }
    return left_out;
}

/// A step that takes in a stand-in comes in a later phase than the step that made it.
std::map<std::string_view, std::string> find_stand_ins(const Phases& phases) {
    std::set<std::string_view> broken;
    const auto is_broken = [&](const std::string& file) { return broken.contains(file); };
    std::map<std::string_view, std::string> stand_ins;
    for (const Step& step : steps_of(phases)) {
        if (step.recipe->action == Action::kPlaceholder) {
            broken.insert(step.subject);
            for (const Output& output : step.result.outputs) {
                stand_ins.emplace(output.name, step.subject);
            }
        } else if (!broken.empty() && step.recipe->action == Action::kCombine) {
            const page::Origins origins(step.inputs());
            for (const Output& output : step.result.outputs) {
                const std::vector<std::string>& files = origins.of(output.name);
                if (const auto file = std::ranges::find_if(files, is_broken); file != files.end()) {
                    stand_ins.emplace(output.name, *file);
                }
            }
        }
    }
    return stand_ins;
}

page::BuildView view_of(const BuildState& state, const BuildLog& log) {
    page::BuildView view{.target = state.request.target,
                         .settings = state.settings,
                         .outcome = log.outcome,
                         .links = state.link.set,
                         .store = state.store,
                         .budgets = state.link.findings.budgets,
                         .parts = state.request.report_parts,
                         .left_out = find_left_out(state),
                         .stand_ins = find_stand_ins(state.plan.phases)};
    view.converter_for = [&](const std::string& path) { return converter_for(state, path); };
    for (const Step& step : steps_of(state.plan.phases)) {
        if (const Buffer& summary = step.result.details.summary; !summary.empty()) {
            // The name of a deferred step has more after its language's tag.
            const std::string_view tag =
                std::string_view(step.subject).substr(0, step.subject.find_first_of(" ,"));
            view.languages.push_back({tag, summary, step.sources(), step.key});
        }
    }
    view.step_times.reserve(log.timed_steps.size());
    for (const Step* step : log.timed_steps) {
        view.step_times.push_back(
            {step->subject, step->recipe->converter->name, step->result.microseconds});
    }
    return view;
}

}  // namespace

void report(BuildState& state, std::string stamp, bool is_as_before, BuildLog& log) {
    log.progress.show_stage("reporting");
    sort_diagnostics(log.outcome.diagnostics);
    const page::BuildView view = view_of(state, log);

    const std::string& folder = state.request.reports_folder;
    try {
        if (!folder.empty()) {
            answer_translators(view, folder, [&](const std::vector<std::string>& languages) {
                return export_workbooks(state, languages, log.progress);
            });
        }
    } catch (const std::system_error& error) {
        add_machine_warning({Code::kReportsUnwritten, error.what(), folder}, state.settings,
                            log.outcome);
        stamp.clear();
        is_as_before = false;
    }
    if (!is_as_before || !page::is_page(report_path(view.target))) {
        write_report(view, stamp);
    }
}

}  // namespace kiln::pipeline
