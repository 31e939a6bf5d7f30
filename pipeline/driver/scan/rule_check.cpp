#include "pipeline/driver/scan/rule_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kNearPatterns = 4;
constexpr std::size_t kTagsOfAPattern = 1 + kNearPatterns;

/// Returns what someone who wrote this pattern may have meant, the likeliest first.
std::array<std::string, kNearPatterns> patterns_near(const std::string& pattern) {
    const std::string inner =
        pattern.substr(pattern.starts_with(kAssetsPrefix) ? kAssetsPrefix.size() : 0);
    if (inner.empty()) {
        return {};
    }
    return {inner, inner + "/**", "**/" + inner, inner + ".*"};
}

std::vector<std::string> patterns_of_variant(const Settings& settings, const Target& target) {
    if (target.variant.empty()) {
        return {};
    }
    auto patterns = settings.sections.get(project_settings::kVariantInclude, target.variant);
    std::ranges::copy(settings.sections.get(project_settings::kVariantExclude, target.variant),
                      std::back_inserter(patterns));
    return patterns;
}

}  // namespace

RuleCheck::RuleCheck(const Settings& settings, const Target& target) {
    for (const Rule& rule : settings.rules) {
        for (const std::string& pattern : rule.patterns) {
            if (pattern.find("**") == std::string::npos) {
                checked_.push_back({pattern, rule.line});
            }
        }
    }
    for (const std::string& pattern : patterns_of_variant(settings, target)) {
        checked_.push_back(
            {pattern, settings.line_of(project_settings::kVariants, target.variant), true});
    }

    std::vector<GlobIndex::Pattern> patterns;
    for (std::size_t index = 0; index < checked_.size(); ++index) {
        const auto& [pattern, line, is_of_variant] = checked_[index];
        std::size_t tag = index * kTagsOfAPattern;
        patterns.push_back({pattern, tag});
        if (is_of_variant) {
            patterns.push_back({pattern + "/**", tag});  // A variant takes a folder whole.
        }
        for (const std::string& near : patterns_near(pattern)) {
            patterns.push_back({near, ++tag});
        }
    }
    index_ = GlobIndex(patterns);
}

void RuleCheck::update(std::span<const Source> sources, const SourceChanges& changes) {
    const auto has_gone = [&](const std::string& path) {
        return !path.empty() && find_source(sources, path) == nullptr;
    };
    if (!changes.is_all && std::ranges::none_of(matched_paths_, has_gone)) {
        for (const std::string& path : changes.came_or_went) {
            if (!has_gone(path)) {
                note_matches(path);
            }
        }
        return;
    }
    matched_paths_.assign(checked_.size() * kTagsOfAPattern, "");
    unmatched_ = checked_.size();
    for (auto source = sources.begin(); source != sources.end() && unmatched_ > 0; ++source) {
        note_matches(source->path);
    }
}

void RuleCheck::note_matches(const std::string& path) {
    const std::string inner = canonical(path.substr(std::min(path.size(), kAssetsPrefix.size())));
    for (const std::size_t tag : index_.tags_of(inner)) {
        if (matched_paths_[tag].empty()) {
            matched_paths_[tag] = path;
            unmatched_ -= tag % kTagsOfAPattern == 0 ? 1 : 0;
        }
    }
}

/// Returns an empty text if no near pattern does better.
std::string RuleCheck::advice_on(std::size_t index) const {
    std::size_t tag = index * kTagsOfAPattern;
    for (const std::string& near : patterns_near(checked_[index].pattern)) {
        if (!matched_paths_[++tag].empty()) {
            return fmt::format("; did you mean \"{}\"?", near);
        }
    }
    return "";
}

std::vector<Diagnostic> RuleCheck::faults() const {
    std::vector<Diagnostic> faults;
    for (std::size_t index = 0; index < checked_.size(); ++index) {
        if (!matched_paths_[index * kTagsOfAPattern].empty()) {
            continue;
        }
        const auto& [pattern, line, is_of_variant] = checked_[index];
        if (const std::string advice = advice_on(index); is_of_variant || !advice.empty()) {
            faults.push_back({Code::kRuleUnused,
                              fmt::format("\"{}\" matches no file{}", pattern, advice),
                              kSettingsFile, line});
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
