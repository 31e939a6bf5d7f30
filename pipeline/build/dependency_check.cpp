#include "pipeline/build/dependency_check.h"

#include <algorithm>

#include "pipeline/job/installed_fonts.h"

namespace kiln::pipeline {

bool DependencyCheck::holds(const Dependency& dependency) {
    try {
        if (dependency.probe == Probe::kName) {
            return NameFinder::answer(names_.find(dependency.subject)) == dependency.answer;
        }
        if (dependency.probe == Probe::kFont) {
            const std::optional<InstalledFont> font = find_installed_font(dependency.subject);
            return (font ? font->answer(digests_.of(font->path)) : kNoFile) == dependency.answer;
        }
        const std::optional<os::Stamp> stamp = os::find_stamp(dependency.subject);
        return (stamp ? digests_.of(dependency.subject, *stamp) : kNoFile) == dependency.answer;
    } catch (const std::system_error&) {
        return false;  // The converter meets the same fault, and reports it.
    }
}

bool DependencyCheck::all_hold(std::span<const Dependency> dependencies) {
    return std::ranges::all_of(dependencies, [&](const Dependency& it) { return holds(it); });
}

}  // namespace kiln::pipeline
