#include "pipeline/driver/plan/outdated.h"

#include <algorithm>

#include "pipeline/names/unicode.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {

OutdatedSteps::OutdatedSteps(const SourceChanges& changes) : changes_(changes) {
    for (const std::string& path : changes.came_or_went) {
        file_names_.insert(canonical(file_name(path)));
    }
}

bool OutdatedSteps::may_include(const Step& step) const {
    return !step.result.repeatable ||
           std::ranges::any_of(step.result.details.dependencies,
                               [&](const Dependency& it) { return may_touch(it); });
}

bool OutdatedSteps::may_touch(const Dependency& dependency) const {
    switch (dependency.probe) {
        case Probe::kContent:
        case Probe::kProgram: return is_at_or_below(dependency.subject, changes_.touched);
        case Probe::kFont: return false;
        case Probe::kName:
        case Probe::kNumbered:
        case Probe::kFileName: break;
    }
    // Only a file whose name starts as the wanted one does can answer.
    const std::string_view wanted = file_name(dependency.subject);
    const auto first = file_names_.lower_bound(wanted);
    return first != file_names_.end() && first->starts_with(wanted);
}

}  // namespace kiln::pipeline
