#include "pipeline/driver/scan/rule_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"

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

/// Returns an empty text if no near pattern does better.
std::string advice_on(const std::string& pattern, std::span<const Source> sources) {
    const std::string inner =
        pattern.substr(pattern.starts_with(kAssetsPrefix) ? kAssetsPrefix.size() : 0);
    for (const std::string& near : {inner, inner + "/**", "**/" + inner, inner + ".*"}) {
        if (!inner.empty() && matches_any(near, sources)) {
            return fmt::format("; did you mean \"{}\"?", near);
        }
    }
    return "";
}

Diagnostic unused(const std::string& pattern, const std::string& advice, int line) {
    return {Code::kRuleUnused, fmt::format("\"{}\" matches no file{}", pattern, advice),
            kSettingsFile, line};
}

}  // namespace

std::vector<Diagnostic> check_rules(const Settings& settings, std::span<const Source> sources) {
    std::vector<Diagnostic> faults;
    for (const Rule& rule : settings.rules) {
        for (const std::string& pattern : rule.patterns) {
            if (pattern.find("**") != std::string::npos || matches_any(pattern, sources)) {
                continue;
            }
            if (const std::string advice = advice_on(pattern, sources); !advice.empty()) {
                faults.push_back(unused(pattern, advice, rule.line));
            }
        }
    }
    return faults;
}

std::vector<Diagnostic> check_variant_patterns(const Settings& settings, const Target& target,
                                               std::span<const Source> sources) {
    if (target.variant.empty()) {
        return {};
    }
    const int line = settings.line_of(project_settings::kVariants, target.variant);
    std::vector<Diagnostic> faults;
    for (const auto& setting :
         {project_settings::kVariantInclude, project_settings::kVariantExclude}) {
        for (const std::string& pattern : settings.sections.get(setting, target.variant)) {
            const bool is_folder =
                !pattern.ends_with("**") && matches_any(pattern + "/**", sources);
            if (!is_folder && !matches_any(pattern, sources)) {
                faults.push_back(unused(pattern, advice_on(pattern, sources), line));
            }
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
