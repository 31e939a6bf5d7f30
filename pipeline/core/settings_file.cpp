#include "pipeline/core/settings_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "pipeline/core/project_paths.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"
#include "pipeline/core/usage_error.h"

namespace kiln::pipeline {
namespace {

using Keys = std::vector<std::string_view>;
using Specs = std::vector<SettingSpec>;

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

const toml::table& as_table(std::string_view key, const toml::node& node) {
    if (!node.is_table()) {
        fail("{} must be a table, such as [{}]", key, key);
    }
    return *node.as_table();
}

std::string as_string(std::string_view key, const toml::node& node) {
    if (!node.is_string()) {
        fail("{} must be text in quotes", key);
    }
    if (node.as_string()->get().find('\n') != std::string::npos) {
        fail("{} cannot hold a line break", key);
    }
    return node.as_string()->get();
}

/// One string serves for a list of one.
std::vector<std::string> as_strings(std::string_view key, const toml::node& node) {
    if (!node.is_array()) {
        return {as_string(key, node)};
    }
    std::vector<std::string> strings;
    for (const toml::node& item : *node.as_array()) {
        strings.push_back(as_string(key, item));
    }
    return strings;
}

std::vector<Glob> as_path_globs(std::string_view key, const toml::node& node) {
    std::vector<Glob> globs;
    for (const std::string& pattern : as_strings(key, node)) {
        if (pattern.empty() || pattern.find('\\') != std::string::npos ||
            pattern.starts_with('/') || pattern.starts_with("./") ||
            canonical(pattern).starts_with(kAssetsPrefix)) {
            fail(
                R"({} cannot be "{}"; give the path under assets/ with forward slashes, as in "ui/**")",
                key, pattern);
        }
        globs.emplace_back(check_value({.key = key, .type = SettingType::kGlob}, pattern));
    }
    return globs;
}

std::string as_value(const SettingSpec& spec, const toml::node& node) {
    if (spec.type == SettingType::kBoolean) {
        if (!node.is_boolean()) {
            fail("{} must be true or false, without quotes", spec.key);
        }
        return node.as_boolean()->get() ? "true" : "false";
    }
    if (spec.type == SettingType::kInteger) {
        if (!node.is_integer()) {
            fail("{} must be a whole number, without quotes", spec.key);
        }
        return check_value(spec, std::to_string(node.as_integer()->get()));
    }
    return check_value(spec, as_string(spec.key, node));
}

const SettingSpec& find_spec(const Specs& specs, std::string_view key, std::string_view table,
                             Keys other_keys = {}) {
    const auto found = std::ranges::find(specs, key, &SettingSpec::key);
    if (found == specs.end()) {
        std::ranges::transform(specs, std::back_inserter(other_keys), &SettingSpec::key);
        fail("\"{}\" is not a setting of {}{}", key, table, suggest_or_list(key, other_keys));
    }
    return *found;
}

std::string as_name(std::string_view key) {
    std::string_view rest = key;
    bool valid = !rest.empty() && is_letter(take_character(rest));
    while (valid && !rest.empty()) {
        valid = is_name_character(take_character(rest));
    }
    if (!valid) {
        fail("\"{}\" must start with a letter, and go on with letters, digits, - and _", key);
    }
    return canonical(key);
}

SeverityChoice as_severity_choice(std::string_view key, const toml::node& node,
                                  const std::string& language) {
    const std::optional<Code> code = find_code(key);
    if (!code) {
        Keys names;
        std::ranges::transform(all_codes(), std::back_inserter(names), &CodeInfo::name);
        fail("\"{}\" is not the code of a diagnostic{}", key, did_you_mean(key, names));
    }
    if (!info(*code).adjustable) {
        fail("{} is always an error; --keep-going publishes in spite of it", key);
    }
    const SettingSpec spec{
        .key = key, .type = SettingType::kChoice, .choices = {"ignore", "warning", "error"}};
    const auto choice = std::ranges::find(spec.choices, as_value(spec, node));
    return {*code, language, static_cast<Severity>(choice - spec.choices.begin())};
}

class SettingsReader {
public:
    explicit SettingsReader(Converters converters) : sections_{build_section()} {
        for (const ConverterSpec& converter : converters) {
            std::ranges::copy(converter.sections, std::back_inserter(sections_));
            std::ranges::copy(converter.rule_settings, std::back_inserter(rule_settings_));
        }
    }

    Settings read(const toml::table& root) {
        // Tables come in the order of their keys, so "platforms" is known before "rule".
        for_each(root, [&](std::string_view key, const toml::node& node) { read_top(key, node); });
        for (const SectionSpec& section : sections_) {
            if (!section.named) {
                add_defaults(section.settings, std::string(section.name), "");
            }
        }
        return settings_;
    }

    const std::multimap<std::uint32_t, std::string>& faults() const { return faults_; }

private:
    /// A fault in one key is noted at its line, and the others are still read.
    template <class Visit>
    void for_each(const toml::table& table, const Visit& visit) {
        for (const auto& [key, node] : table) {
            try {
                visit(key.str(), node);
            } catch (const std::invalid_argument& error) {
                faults_.emplace(key.source().begin.line, error.what());
            }
        }
    }

    void read_top(std::string_view key, const toml::node& node) {
        const auto section = std::ranges::find(sections_, key, &SectionSpec::name);
        if (section != sections_.end()) {
            read_section(*section, as_table(key, node));
        } else if (key == "ignore") {
            settings_.ignore = as_path_globs(key, node);
        } else if (key == "platforms") {
            settings_.platforms = as_platforms(key, node);
        } else if (key == "rule") {
            read_rules(node);
        } else if (key == "severity") {
            read_severities(as_table(key, node), "");
        } else {
            Keys keys{"ignore", "platforms", "rule", "severity"};
            std::ranges::transform(sections_, std::back_inserter(keys), &SectionSpec::name);
            fail("\"{}\" is not a setting{}", key, suggest_or_list(key, keys));
        }
    }

    std::vector<std::string> as_platforms(std::string_view key, const toml::node& node) const {
        std::vector<std::string> platforms = as_strings(key, node);
        for (std::string& platform : platforms) {
            platform = check_platform(settings_, platform);
        }
        return platforms;
    }

    void read_section(const SectionSpec& section, const toml::table& table) {
        const std::string name(section.name);
        if (!section.named) {
            read_values(section.settings, table, name);
            return;
        }
        settings_.sections.values[name] = "true";
        for_each(table, [&](std::string_view key, const toml::node& node) {
            const std::string prefix = name + "." + as_name(key);
            if (std::ranges::count(settings_.sections.names_in(name), as_name(key)) > 0) {
                fail("{} is given twice; letter case does not tell names apart", prefix);
            }
            read_named_table(section.settings, as_table(prefix, node), prefix);
        });
    }

    void read_named_table(const Specs& specs, const toml::table& table, const std::string& prefix) {
        const std::size_t faults_before = faults_.size();
        read_values(specs, table, prefix);
        if (faults_.size() > faults_before) {
            return;
        }
        const std::string type = settings_.sections.text(prefix + ".type");
        for (const SettingSpec& spec : specs) {
            const bool applies = spec.only_for.empty() || spec.only_for == type;
            if (applies && spec.required && !table.contains(spec.key)) {
                fail("{} needs \"{}\"", prefix, spec.key);
            }
            if (!applies && table.contains(spec.key)) {
                fail(R"({} has "{}", which is only for type = "{}")", prefix, spec.key,
                     spec.only_for);
            }
        }
        add_defaults(specs, prefix, type);
    }

    void read_values(const Specs& specs, const toml::table& table, const std::string& prefix) {
        for_each(table, [&](std::string_view key, const toml::node& node) {
            const SettingSpec& spec = find_spec(specs, key, "[" + prefix + "]");
            settings_.sections.values[fmt::format("{}.{}", prefix, key)] = as_value(spec, node);
        });
    }

    void add_defaults(const Specs& specs, const std::string& prefix, std::string_view type) {
        for (const SettingSpec& spec : specs) {
            if (!spec.default_value.empty() && (spec.only_for.empty() || spec.only_for == type)) {
                settings_.sections.values.emplace(fmt::format("{}.{}", prefix, spec.key),
                                                  spec.default_value);
            }
        }
    }

    void read_rules(const toml::node& node) {
        if (!node.is_array_of_tables()) {
            fail("each rule must start with [[rule]], in double brackets");
        }
        for (const toml::node& item : *node.as_array()) {
            const std::size_t faults_before = faults_.size();
            settings_.rules.push_back(read_rule(*item.as_table()));
            if (faults_.size() == faults_before && settings_.rules.back().matches.empty()) {
                faults_.emplace(item.source().begin.line,
                                R"(this rule needs "match"; match = "**" is every file)");
            }
        }
    }

    Rule read_rule(const toml::table& table) {
        Rule rule;
        for_each(table, [&](std::string_view key, const toml::node& node) {
            if (key == "match") {
                rule.matches = as_path_globs(key, node);
            } else if (key == "platform") {
                rule.platforms = as_platforms(key, node);
            } else {
                const auto& spec = find_spec(rule_settings_, key, "a rule", {"match", "platform"});
                rule.options.values.emplace(key, as_value(spec, node));
            }
        });
        return rule;
    }

    void read_severities(const toml::table& table, const std::string& language) {
        for_each(table, [&](std::string_view key, const toml::node& node) {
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
    std::multimap<std::uint32_t, std::string> faults_;
};

}  // namespace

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
