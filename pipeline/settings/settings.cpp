#include "pipeline/settings/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

bool reaches(Effect effect, Action action) {
    return effect == Effect::kEveryStep ||
           (effect == Effect::kCombining && action == Action::kCombine);
}

bool allows(const std::vector<std::string>& names, const std::string& name) {
    return names.empty() || std::ranges::count(names, name) > 0;
}

bool is_mobile(std::string_view platform) {
    const std::string_view first = platform.substr(0, platform.find_first_of("-_"));
    return first == "mobile" || first == "android" || first == "ios";
}

void add_section(const Options& all, const SectionSpec& section, Action action, Options& options) {
    for (const auto& [key, value] : all.values) {
        const std::string_view path = std::string_view(key).substr(0, key.find('@'));
        const std::string_view own_key = path.substr(path.rfind('.') + 1);
        // The section's own name stands for the fact that it is there.
        const auto is_meant = [&](const SettingSpec& spec) {
            return (path == section.name || own_key == spec.key) && reaches(spec.effect, action);
        };
        if (path.substr(0, path.find('.')) == section.name &&
            std::ranges::any_of(section.settings, is_meant)) {
            options.values[key] = value;
        }
    }
}

/// The most specific choice wins: one for pt-BR, then one for pt, then one for all.
Severity chosen_severity(const Settings& settings, const Diagnostic& diagnostic) {
    const SeverityChoice* best = nullptr;
    for (const SeverityChoice& choice : settings.severities) {
        const bool covers =
            choice.language.empty() || is_within(diagnostic.language, choice.language);
        const bool is_closer = best == nullptr || choice.language.size() > best->language.size();
        if (choice.code == diagnostic.code && covers && is_closer) {
            best = &choice;
        }
    }
    return best != nullptr ? best->severity : info(diagnostic.code).severity;
}

}  // namespace

std::string check_platform(const Settings& settings, std::string_view name) {
    std::string platform = canonical(name);
    if (platform.empty() ||
        platform.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        throw std::invalid_argument(
            fmt::format("\"{}\" cannot name a platform; use letters, digits, - and _", name));
    }
    const std::vector<std::string_view> known(settings.platforms.begin(), settings.platforms.end());
    if (!known.empty() && std::ranges::find(known, platform) == known.end()) {
        throw std::invalid_argument(fmt::format("\"{}\" is not among the platforms in kiln.toml{}",
                                                name, suggest_or_list(platform, known)));
    }
    return platform;
}

std::string check_variant(const Settings& settings, std::string_view name) {
    std::string variant = canonical(name);
    const std::vector<std::string> names = settings.sections.names_in(kVariantsSection);
    if (std::ranges::count(names, variant) == 0) {
        const std::vector<std::string_view> known(names.begin(), names.end());
        throw std::invalid_argument(
            fmt::format("kiln.toml has no [variants.{}]{}", name, suggest_or_list(variant, known)));
    }
    return variant;
}

std::vector<std::size_t> matching_rules(const Settings& settings, const Target& target,
                                        std::string_view path) {
    path.remove_prefix(path.starts_with(kAssetsPrefix) ? kAssetsPrefix.size() : 0);
    const std::string canonical_path = canonical(path);
    // A rule for sign.png is also for sign@de.png.
    const std::string_view stem = without_extension(canonical_path);
    const std::string plain_path =
        std::string(without_language(stem)) + canonical_path.substr(stem.size());
    const auto matches = [&](const Rule& rule) {
        return any_matches(rule.matches, canonical_path) ||
               (plain_path != canonical_path && any_matches(rule.matches, plain_path));
    };
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < settings.rules.size(); ++index) {
        const Rule& rule = settings.rules[index];
        if (allows(rule.platforms, target.platform) && allows(rule.variants, target.variant) &&
            matches(rule)) {
            indices.push_back(index);
        }
    }
    return indices;
}

Options step_options(const Settings& settings, const ConverterSpec& converter, Action action,
                     const std::vector<std::size_t>& rules, std::string_view platform) {
    Options options;
    for (const SettingSpec& spec : converter.rule_settings) {
        const bool differs = !spec.mobile_default.empty() && is_mobile(platform);
        std::string value(differs ? spec.mobile_default : spec.default_value);
        // Keys that claim a source are alternatives, so a rule with one takes back the others.
        const bool is_claim = std::ranges::count(converter.claiming_keys, spec.key) > 0;
        for (const std::size_t index : rules) {
            const Options& given = settings.rules[index].options;
            const auto is_given = [&](std::string_view key) { return given.has(key); };
            if (is_claim ? std::ranges::any_of(converter.claiming_keys, is_given)
                         : is_given(spec.key)) {
                value = given.text(spec.key);
            }
        }
        if (!value.empty() && reaches(spec.effect, action)) {
            options.values.emplace(spec.key, value);
        }
    }
    if (converter.finds_sources && settings.sections.has(kIgnoreKey)) {
        options.values.emplace(kIgnoreKey, settings.sections.text(kIgnoreKey));
    }
    for (const std::string_view key : converter.borrowed_keys) {
        options.values.emplace(key, settings.sections.text(key));
    }
    for (const SectionSpec& section : converter.sections) {
        add_section(settings.sections, section, action, options);
    }
    return options;
}

void add_running_options(const Settings& settings, const ConverterSpec& converter,
                         Options& options) {
    for (const std::string_view key : {kMemoryLimitKey, kTimeLimitKey}) {
        if (settings.sections.has(key)) {
            options.values.emplace(key, settings.sections.text(key));
        }
    }
    for (const SectionSpec& section : converter.sections) {
        for (const SettingSpec& spec : section.settings) {
            if (spec.effect == Effect::kRunning) {
                const std::string key = fmt::format("{}.{}", section.name, spec.key);
                options.values[key] = settings.sections.text(key);
            }
        }
    }
}

void settle_severities(const Settings& settings, bool strict,
                       std::vector<Diagnostic>& diagnostics) {
    for (Diagnostic& diagnostic : diagnostics) {
        const Severity chosen = chosen_severity(settings, diagnostic);
        diagnostic.severity = strict && chosen == Severity::kWarning ? Severity::kError : chosen;
    }
    std::erase_if(diagnostics,
                  [](const Diagnostic& it) { return it.severity == Severity::kIgnored; });
}

}  // namespace kiln::pipeline
