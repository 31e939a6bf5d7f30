#pragma once

#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/names/glob.h"
#include "pipeline/names/target.h"
#include "pipeline/settings/converter_spec.h"
#include "pipeline/settings/options.h"
#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {

struct Rule {
    int line = 0;
    std::vector<std::string> patterns;
    std::vector<Glob> matches;
    std::vector<std::string> platforms;  ///< Empty for all.
    std::vector<std::string> variants;   ///< Likewise.
    Options options;
};

struct SeverityChoice {
    Code code{};
    std::string language;  ///< Empty for all.
    Severity severity{};
};

/// A checked kiln.toml, with the defaults of its sections filled in.
struct Settings {
    std::vector<Glob> ignore;
    std::vector<std::string> platforms;  ///< Empty if any name will do.
    std::vector<Rule> rules;
    std::vector<SeverityChoice> severities;
    Options sections;
    std::map<std::string, int> lines;  ///< Of the named tables, such as "budgets.levels".
};

inline constexpr std::string_view kIgnoreKey = "ignore";

inline constexpr std::string_view kSourceLanguageKey = "strings.source";

/// Gives a platform's name in lower case. Throws `std::invalid_argument`.
std::string check_platform(const Settings& settings, std::string_view name);

/// Throws `std::invalid_argument` unless the project has it.
std::string check_variant(const Settings& settings, std::string_view name);

/// The indices of the rules that apply to a source, given by its path in the project.
std::vector<std::size_t> matching_rules(const Settings& settings, const Target& target,
                                        std::string_view path);

/// The settings that affect one of a converter's steps, and no others.
Options step_options(const Settings& settings, const ConverterSpec& converter, Action action,
                     const std::vector<std::size_t>& rules, std::string_view platform = "");

/// Adds the settings that steps get besides, and that affect no result.
void add_running_options(const Settings& settings, const ConverterSpec& converter,
                         Options& options);

/// Applies the project's severities, drops what it ignores, and with `strict` makes warnings
/// errors.
void settle_severities(const Settings& settings, bool strict, std::vector<Diagnostic>& diagnostics);

}  // namespace kiln::pipeline
