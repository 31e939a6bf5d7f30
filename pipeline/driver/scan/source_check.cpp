#include "pipeline/driver/scan/source_check.h"

#include <ranges>
#include <unordered_set>

namespace kiln::pipeline {

std::vector<Diagnostic> check_sources(std::span<const Source> sources, const Phases& phases,
                                      const Target& target) {
    std::unordered_set<std::string_view> side_files;
    for (const Step& step : std::views::join(phases)) {
        for (const Dependency& dependency : step.result.details.dependencies) {
            side_files.insert(dependency.subject);
        }
    }
    std::vector<Diagnostic> faults;
    for (const Source& source : sources) {
        if (!source.failure.empty()) {
            faults.push_back({Code::kFileUnreadable, source.failure, source.path});
        } else if (source.converter == nullptr && target.variant.empty() &&
                   !side_files.contains(source.path)) {
            faults.push_back(
                {Code::kFileUnused,
                 "nothing uses this file, so it is not in the packs; move it, or add it "
                 "to ignore in kiln.toml",
                 source.path});
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
