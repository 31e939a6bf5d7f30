#include "pipeline/build/rule_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/core/project_paths.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

bool matches_any(const std::string& pattern, std::span<const Source> sources) {
    const Glob glob(pattern);
    return std::ranges::any_of(sources, [&](const Source& source) {
        return glob.matches(
            canonical(std::string_view(source.path)
                          .substr(std::min(source.path.size(), kAssetsPrefix.size()))));
    });
}

/// Empty if the pattern is fine, or no near one does better.
std::string better_pattern(const std::string& pattern, std::span<const Source> sources) {
    if (pattern.find("**") != std::string::npos || matches_any(pattern, sources)) {
        return "";
    }
    for (const std::string& near : {pattern + "/**", "**/" + pattern, pattern + ".*"}) {
        if (matches_any(near, sources)) {
            return near;
        }
    }
    return "";
}

}  // namespace

std::vector<Diagnostic> check_rules(const Settings& settings, std::span<const Source> sources) {
    std::vector<Diagnostic> faults;
    for (const Rule& rule : settings.rules) {
        for (const std::string& pattern : rule.patterns) {
            if (const std::string better = better_pattern(pattern, sources); !better.empty()) {
                faults.push_back(
                    {Code::kRuleUnused,
                     fmt::format(R"("{}" matches no file; did you mean "{}"?)", pattern, better),
                     kSettingsFile, rule.line});
            }
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
