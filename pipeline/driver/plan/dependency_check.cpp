#include "pipeline/driver/plan/dependency_check.h"

#include <algorithm>
#include <utility>

#include "pipeline/job/installed_fonts.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {

NameFinder& DependencyCheck::names() {
    if (const BaseBuild* base = std::exchange(unlisted_base_, nullptr)) {
        names_.add_base(*base);
    }
    return names_;
}

FileNameIndex& DependencyCheck::file_names() {
    if (file_names_) {
        return *file_names_;
    }
    FileNameIndex& index = file_names_.emplace();
    for (const Source& source : sources_) {
        index.add(source.path);
    }
    for (const std::string& path : names().list_base()) {
        index.add(path);
    }
    return index;
}

Digest DependencyCheck::answer(const Dependency& dependency) {
    const std::string& subject = dependency.subject;
    switch (dependency.probe) {
        case Probe::kName:
        case Probe::kNumbered: return NameFinder::answer(names().find(dependency.probe, subject));
        case Probe::kFileName:
            return NameFinder::answer(file_names().find(FileQuery::from_subject(subject)));
        case Probe::kExtension: return NameFinder::answer(names_.find_files(subject));
        case Probe::kFont: {
            const std::optional<InstalledFont> font = find_installed_font(subject);
            return font ? font->answer(digests_.of(font->path)) : kNoFile;
        }
        case Probe::kProgram: {
            const std::string path = os::find_program(subject);
            return path.empty() ? kNoFile : digests_.of(path);
        }
        case Probe::kBase: return base_answer(base_);
        case Probe::kSpelling: return SpellingFinder::answer(spellings_.find(subject));
        case Probe::kContent: break;
    }
    return answer_on_content(dependency);
}

/// No step may read a file under assets/ that is off limits. Outside assets/ it depends on the
/// step, since a command may read what its own words name. There, only the recorded answer tells
/// whether the file was refused.
Digest DependencyCheck::answer_on_content(const Dependency& dependency) {
    const std::string& path = dependency.subject;
    if (const std::string reason = is_asset_path(path) ? why_off_limits(path) : "";
        !reason.empty() && !os::is_folder(path)) {
        return refusal_answer(reason);
    }
    const std::optional<os::Stamp> stamp = os::find_stamp(path);
    const Digest content = stamp ? digests_.of(path, *stamp) : kNoFile;
    return content == dependency.answer ? content : refusal_answer(why_no_asset(path));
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
