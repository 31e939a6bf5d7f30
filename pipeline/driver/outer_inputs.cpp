#include "pipeline/driver/outer_inputs.h"

#include <ranges>

#include "pipeline/driver/base_stage.h"
#include "pipeline/driver/database/build_record.h"
#include "pipeline/os/path.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

std::vector<Dependency> all_dependencies(BuildState& state) {
    std::vector<Dependency> all = read_build_dependencies(state.database, state.target);
    for (const Step& step : steps_of(state.plan.phases)) {
        if (!step.result.repeatable) {  // The database has none of these.
            const std::vector<Dependency>& own = step.result.details.dependencies;
            all.insert(all.end(), own.begin(), own.end());
        }
    }
    return all;
}

/// Returns the path whose change can change the dependency's answer. It is empty if only the
/// sources' own folders or the installed fonts can.
std::string input_for(const Dependency& dependency, bool is_for_watcher) {
    const std::string& subject = dependency.subject;
    switch (dependency.probe) {
        case Probe::kContent: return subject;
        case Probe::kProgram:
            return subject.find('/') != std::string::npos ? subject : os::find_program(subject);
        case Probe::kExtension:
            // A depfile cannot hold a pattern, but a folder's date tells of a file that comes or
            // goes. The project's own folder is left out, since the outer build may write there.
            return is_for_watcher ? subject : std::string(folder_of(subject));
        default: return "";
    }
}

}  // namespace

void note_inputs(BuildState& state, Outcome& outcome) {
    if (!state.request.notes_inputs) {
        return;
    }
    outcome.inputs = {kSettingsFile};
    for (const std::string& file : base_files(state)) {
        outcome.inputs.insert(file);
    }
    for (const Dependency& dependency : all_dependencies(state)) {
        outcome.inputs.insert(input_for(dependency, state.request.stays));
    }
    outcome.inputs.erase("");
}

}  // namespace kiln::pipeline
