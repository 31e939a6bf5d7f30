#include "pipeline/settings/settings_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/settings/own_sections.h"
#include "pipeline/settings/section_reader.h"

namespace kiln::pipeline {
namespace {

using Keys = std::vector<std::string_view>;
using Specs = std::vector<SettingSpec>;

Keys keys_of(const Specs& specs) {
    Keys keys;
    std::ranges::transform(specs, std::back_inserter(keys), &SettingSpec::key);
    return keys;
}

std::vector<std::string> as_path_patterns(std::string_view key, const toml::node& node) {
    std::vector<std::string> patterns = as_strings(key, node);
    for (const std::string& pattern : patterns) {
        if (pattern.empty() || pattern.find('\\') != std::string::npos ||
            os::is_absolute(pattern) || pattern.starts_with("./") ||
            canonical(pattern).starts_with(kAssetsPrefix)) {
            refuse(
                R"({} cannot be "{}"; give the path under assets/ with forward slashes, as in "ui/**")",
                key, pattern);
        }
        check_value({.key = key, .type = SettingType::kGlob}, pattern);
    }
    return patterns;
}

GlobIndex index_rules(const std::vector<Rule>& rules) {
    std::vector<GlobIndex::Pattern> patterns;
    for (std::size_t index = 0; index < rules.size(); ++index) {
        for (const std::string& pattern : rules[index].patterns) {
            patterns.push_back({pattern, index});
        }
    }
    return GlobIndex(patterns);
}

SeverityChoice as_severity_choice(std::string_view key, const toml::node& node,
                                  const std::string& language) {
    const std::optional<Code> code = find_code(key);
    if (!code) {
        Keys names;
        std::ranges::transform(all_codes(), std::back_inserter(names), &CodeInfo::name);
        refuse("\"{}\" is not the code of a diagnostic{}", key, did_you_mean(key, names));
    }
    if (!info(*code).adjustable) {
        refuse("{} is always an error; --keep-going publishes in spite of it", key);
    }
    const SettingSpec spec = severity_setting(key);
    const auto choice = std::ranges::find(spec.choices, as_value(spec, node));
    return {*code, language, static_cast<Severity>(choice - spec.choices.begin())};
}

class SettingsReader {
public:
    explicit SettingsReader(Converters converters) : sections_(all_sections(converters)) {
        for (const ConverterSpec& converter : converters) {
            std::ranges::copy(converter.rule_settings, std::back_inserter(rule_settings_));
        }
    }

    Settings read(const toml::table& root) {
        // The other keys refer to the platforms, and so come after them.
        for (const bool wants_platforms : {true, false}) {
            faults_.for_each(root, [&](std::string_view key, const toml::node& node) {
                if ((key == project_settings::kPlatforms.key) == wants_platforms) {
                    read_top(key, node);
                }
            });
        }
        section_reader_.finish(sections_);
        settings_.sections = project_options();
        std::ranges::for_each(settings_.rules, [&](Rule& rule) { check_variants(rule); });
        settings_.rule_patterns = index_rules(settings_.rules);
        settings_.lines = section_reader_.lines();
        for (const std::string& budget : settings_.sections.names_in(project_settings::kBudgets)) {
            check_budget_platform(budget);
        }
        return std::move(settings_);
    }

    const SettingFaults& faults() const { return faults_; }

private:
    Options project_options() const {
        Options options(values_);
        options.admit(project_settings::kIgnore);
        for (const SectionSpec& section : sections_) {
            for (const SettingSpec& setting : section.settings) {
                options.admit(setting);
            }
        }
        return options;
    }

    void read_top(std::string_view key, const toml::node& node) {
        const auto section = std::ranges::find(sections_, key, &SectionSpec::name);
        if (section != sections_.end()) {
            section_reader_.read(*section, as_table(key, node));
        } else if (key == project_settings::kIgnore.key) {
            const std::vector<std::string> patterns = as_path_patterns(key, node);
            settings_.ignore = GlobIndex(patterns);
            values_.emplace(key, fmt::to_string(fmt::join(patterns, "\t")));
        } else if (key == project_settings::kPlatforms.key) {
            settings_.platforms = as_platforms(key, node);
        } else if (key == "rule") {
            read_rules(node);
        } else if (key == "severity") {
            read_severities(as_table(key, node), "");
        } else {
            Keys keys = keys_of(top_settings());
            keys.insert(keys.end(), {"rule", "severity"});
            std::ranges::transform(sections_, std::back_inserter(keys), &SectionSpec::name);
            refuse("\"{}\" is not a setting{}", key, suggest_or_list(key, keys));
        }
    }

    std::vector<std::string> as_platforms(std::string_view key, const toml::node& node) const {
        std::vector<std::string> platforms = as_strings(key, node);
        for (std::string& platform : platforms) {
            platform = check_platform(settings_, platform);
        }
        return platforms;
    }

    void check_variants(Rule& rule) {
        try {
            for (std::string& variant : rule.variants) {
                variant = check_variant(settings_, variant);
            }
        } catch (const std::invalid_argument& error) {
            faults_.emplace(rule.line, error.what());
        }
    }

    /// A budget for a misspelled platform would never hold.
    void check_budget_platform(const std::string& budget) try {
        const auto pattern = values_.find(project_settings::kBudgetPlatform.path(budget));
        const auto matches = [&](const std::string& it) {
            return Glob(pattern->second).matches(it);
        };
        if (pattern != values_.end() && !settings_.platforms.empty() &&
            std::ranges::none_of(settings_.platforms, matches)) {
            check_platform(settings_, pattern->second);
        }
    } catch (const std::invalid_argument& error) {
        faults_.emplace(settings_.line_of(project_settings::kBudgets, budget), error.what());
    }

    void read_rules(const toml::node& node) {
        if (!node.is_array_of_tables()) {
            refuse("each rule must start with [[rule]], in double brackets");
        }
        for (const toml::node& item : *node.as_array()) {
            const std::size_t faults_before = faults_.size();
            settings_.rules.push_back(read_rule(*item.as_table()));
            if (faults_.size() == faults_before && settings_.rules.back().patterns.empty()) {
                faults_.emplace(item.source().begin.line,
                                R"(this rule needs "match"; match = "**" is every file)");
            }
        }
    }

    Rule read_rule(const toml::table& table) {
        Rule rule{.line = static_cast<int>(table.source().begin.line)};
        faults_.for_each(table, [&](std::string_view key, const toml::node& node) {
            if (key == project_settings::kRuleMatch.key) {
                rule.patterns = as_path_patterns(key, node);
            } else if (key == project_settings::kRulePlatform.key) {
                rule.platforms = as_platforms(key, node);
            } else if (key == project_settings::kRuleVariant.key) {
                rule.variants = as_strings(key, node);
            } else {
                const auto& spec =
                    find_spec(rule_settings_, key, "a rule", keys_of(rule_selectors()));
                rule.values.emplace(key, as_value(spec, node));
            }
        });
        return rule;
    }

    void read_severities(const toml::table& table, const std::string& language) {
        faults_.for_each(table, [&](std::string_view key, const toml::node& node) {
            if (node.is_table() && language.empty()) {
                const SettingSpec spec{.key = "a table of [severity]",
                                       .type = SettingType::kLanguage};
                read_severities(*node.as_table(), check_value(spec, key));
            } else {
                settings_.severities.push_back(as_severity_choice(key, node, language));
            }
        });
    }

    std::vector<SectionSpec> sections_;
    Specs rule_settings_;
    Settings settings_;
    SettingValues values_;
    SettingFaults faults_;
    SectionReader section_reader_{values_, settings_.platforms, faults_};
};

}  // namespace

Buffer read_settings_file() {
    if (!os::find_stamp(kSettingsFile)) {
        throw UsageError(
            "there is no kiln.toml here; name the project with -C, or start one with `kiln init`");
    }
    return os::read_file(kSettingsFile);
}

Settings parse_settings(std::string_view text, const std::string& file, Converters converters) {
    if (!is_utf8(text)) {
        throw SettingsError(file + ": error: the file is not UTF-8; save it in that encoding");
    }
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw SettingsError(
            fmt::format("{}:{}: error: {}", file, error.source().begin.line, error.description()));
    }
    SettingsReader reader(converters);
    Settings settings = reader.read(root);
    std::vector<std::string> lines;
    for (const auto& [line, message] : reader.faults()) {
        lines.push_back(fmt::format("{}:{}: error: {}", file, line, message));
    }
    if (!lines.empty()) {
        throw SettingsError(fmt::to_string(fmt::join(lines, "\n")));
    }
    return settings;
}

}  // namespace kiln::pipeline
