#include "pipeline/driver/plan/reconversion.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

std::string without_assets_prefix(std::string_view path) {
    const std::string lower = canonical(path);
    return lower.substr(lower.starts_with(kAssetsPrefix) ? kAssetsPrefix.size() : 0);
}

std::vector<std::string> sources_named_by(const std::string& pattern,
                                          std::span<const Source> sources) try {
    const std::string wanted = without_assets_prefix(os::normal_path(pattern));
    const Glob glob(wanted);
    std::vector<std::string> found;
    for (const Source& source : sources) {
        const std::string inner = without_assets_prefix(source.path);
        if (source.is_built() && (inner == wanted || glob.matches(inner))) {
            found.push_back(source.path);
        }
    }
    return found;
} catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("--reconvert cannot take \"{}\": {}", pattern, error.what()));
}

}  // namespace

Reconversion::Reconversion(std::span<const std::string> patterns, std::span<const Source> sources) {
    for (const std::string& pattern : patterns) {
        const std::vector<std::string> found = sources_named_by(pattern, sources);
        if (found.empty()) {
            throw UsageError(fmt::format(
                "--reconvert: \"{}\" matches no source; give its path with the extension, or a "
                "glob such as \"ui/**\"",
                pattern));
        }
        paths_.insert(found.begin(), found.end());
    }
}

bool Reconversion::includes(const Step& step) const {
    if (paths_.empty()) {
        return false;
    }
    const auto is_named = [&](const std::string& path) { return paths_.contains(path); };
    const bool has_companions = step.gathering && step.recipe->action == Action::kConvert;
    return std::ranges::any_of(step.sources(), is_named) ||
           (has_companions && std::ranges::any_of(step.gathering->inputs, is_named, &Input::path));
}

}  // namespace kiln::pipeline
