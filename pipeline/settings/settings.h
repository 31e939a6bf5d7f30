#pragma once

#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/names/glob_index.h"
#include "pipeline/names/target.h"
#include "pipeline/settings/converter_spec.h"
#include "pipeline/settings/options.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

struct Rule {
    int line = 0;
    std::vector<std::string> patterns;
    std::vector<std::string> platforms;  ///< Empty for all.
    std::vector<std::string> variants;   ///< Likewise.
    SettingValues values;
};

struct SeverityChoice {
    Code code{};
    std::string language;  ///< Empty for all.
    Severity severity{};
};

/// A checked kiln.toml, with the defaults of its sections filled in.
struct Settings {
    GlobIndex ignore;
    std::vector<std::string> platforms;  ///< Empty if any name will do.
    std::vector<Rule> rules;
    GlobIndex rule_patterns;  ///< The tags are the indices of their rules.
    std::vector<SeverityChoice> severities;
    Options sections;  ///< It admits the settings of every section, and none of a rule.
    std::map<std::string, int> lines;  ///< By the path of a named table, such as "budgets.levels".

    /// Returns the line on which a named table starts.
    int line_of(const Section& section, std::string_view table) const;
};

/// Returns a platform's name in lower case. Throws `std::invalid_argument`.
std::string check_platform(const Settings& settings, std::string_view name);

/// Returns a variant's name in lower case. Throws `std::invalid_argument` unless the project has
/// it.
std::string check_variant(const Settings& settings, std::string_view name);

/// Returns the indices of the rules that apply to a source, given by its path in the project.
std::vector<std::size_t> matching_rules(const Settings& settings, const Target& target,
                                        std::string_view path);

/// Returns whether these values give a source to the converter; see `claiming_settings`.
bool claims(const ConverterSpec& converter, const SettingValues& values);

/// Admits the settings that one of a converter's steps may read.
void admit_step_settings(const ConverterSpec& converter, Action action, Options& options);

/// Returns the settings that affect one of a converter's steps, and no others.
Options step_options(const Settings& settings, const ConverterSpec& converter, Action action,
                     const std::vector<std::size_t>& rules, std::string_view platform = "");

/// Adds the values of the settings that steps get besides, and that affect no result.
void add_running_options(const Settings& settings, const ConverterSpec& converter,
                         Options& options);

/// Returns the project's severities from the options of an exporting step.
std::vector<SeverityChoice> severities_in(const Options& options);

/// Applies the project's severities, drops what it ignores, and with `strict` makes warnings
/// errors.
void settle_severities(const Settings& settings, bool strict, std::vector<Diagnostic>& diagnostics);
void settle_severities(std::span<const SeverityChoice> choices, bool strict,
                       std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
