#include "pipeline/driver/plan/dependency_check.h"

#include <algorithm>
#include <utility>

#include "pipeline/job/installed_fonts.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {

Digest DependencyCheck::answer(const Dependency& dependency) {
    const std::string& subject = dependency.subject;
    switch (dependency.probe) {
        case Probe::kName:
        case Probe::kNumbered: return NameFinder::answer(names_.find(dependency.probe, subject));
        case Probe::kFileName:
            for (const Source& source : std::exchange(unindexed_, {})) {
                file_names_.add(source.path);
            }
            return NameFinder::answer(file_names_.find(subject));
        case Probe::kFont: {
            const std::optional<InstalledFont> font = find_installed_font(subject);
            return font ? font->answer(digests_.of(font->path)) : kNoFile;
        }
        case Probe::kProgram: {
            const std::string path = os::find_program(subject);
            return path.empty() ? kNoFile : digests_.of(path);
        }
        case Probe::kContent: break;
    }
    const std::optional<os::Stamp> stamp = os::find_stamp(subject);
    return stamp ? digests_.of(subject, *stamp) : kNoFile;
}

bool DependencyCheck::holds(const Dependency& dependency) {
    try {
        return answer(dependency) == dependency.answer;
    } catch (const std::system_error&) {
        return false;  // The converter meets the same fault, and reports it.
    }
}

bool DependencyCheck::all_hold(std::span<const Dependency> dependencies) {
    return std::ranges::all_of(dependencies, [&](const Dependency& it) { return holds(it); });
}

}  // namespace kiln::pipeline
