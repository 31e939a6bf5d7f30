#include "pipeline/kinds/text/exchange/export_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "kiln/checksum.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/text/catalog/string_states.h"
#include "pipeline/kinds/text/exchange/language_export.h"
#include "pipeline/names/glob.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using NameSet = std::set<std::string_view>;

/// A file may be named from the project's folder, from assets/, or from any folder below that.
bool matches_file(const Glob& glob, std::string_view path) {
    while (!glob.matches(path)) {
        const std::size_t slash = path.find('/');
        if (slash == std::string_view::npos) {
            return false;
        }
        path.remove_prefix(slash + 1);
    }
    return true;
}

bool matches_label(const Glob& glob, std::string_view label) { return glob.matches(label); }

struct PatternOption {
    std::string_view name;
    std::string_view subject;
    bool (*matches)(const Glob&, std::string_view);
};

constexpr PatternOption kLabelsOption{"--labels", "label", matches_label};
constexpr PatternOption kFilesOption{"--files", "file of the source language", matches_file};

Glob read_pattern(const PatternOption& option, const std::string& pattern) try {
    return Glob(pattern);
} catch (const std::invalid_argument& error) {
    throw UsageError(fmt::format("{} \"{}\": {}", option.name, pattern, error.what()));
}

/// Returns the names that any pattern matches, or all of them if there is no pattern.
NameSet choose_names(const PatternOption& option, const std::vector<std::string>& patterns,
                     const NameSet& names) {
    NameSet chosen = patterns.empty() ? names : NameSet();
    for (const std::string& pattern : patterns) {
        const Glob glob = read_pattern(option, pattern);
        std::vector<std::string_view> found;
        std::ranges::copy_if(names, std::back_inserter(found), [&](std::string_view name) {
            return option.matches(glob, canonical(name));
        });
        if (found.empty()) {
            const std::vector<std::string_view> all(names.begin(), names.end());
            const std::string advice = did_you_mean(pattern, all);
            throw UsageError(fmt::format(
                "{} \"{}\" matches no {}{}", option.name, pattern, option.subject,
                advice.empty() && !all.empty() ? fmt::format("; one is \"{}\"", all[0]) : advice));
        }
        chosen.insert(found.begin(), found.end());
    }
    return chosen;
}

std::vector<bool> match_patterns(const Catalog& catalog, const Selection& selection) {
    if (selection.labels.empty() && selection.files.empty()) {
        return std::vector<bool>(catalog.strings.size(), true);
    }
    NameSet labels;
    NameSet files;
    for (const CheckedString& string : catalog.strings) {
        labels.insert(string.label());
        std::ranges::transform(string.source_rows, std::inserter(files, files.end()), &Row::file);
    }
    labels = choose_names(kLabelsOption, selection.labels, labels);
    files = choose_names(kFilesOption, selection.files, files);

    std::vector<bool> is_matched;
    const auto is_in_files = [&](const Row& row) { return files.contains(row.file); };
    for (const CheckedString& string : catalog.strings) {
        is_matched.push_back(labels.contains(string.label()) &&
                             std::ranges::any_of(string.source_rows, is_in_files));
    }
    if (std::count(is_matched.begin(), is_matched.end(), true) == 0) {
        throw UsageError("no label that --labels matches is in a file that --files matches");
    }
    return is_matched;
}

}  // namespace

ExportPlan plan_export(const ProjectStrings& project, const LanguageState& state,
                       std::span<const Diagnostic> faults, const ExportOrder& order) {
    const Catalog& catalog = state.catalog;
    const std::vector<StringState> states = find_states(state.chain, catalog, faults);
    ExportPlan plan{.is_chosen = match_patterns(catalog, order.selection),
                    .offers_near_matches = order.fills_in_reuse,
                    .is_partial = order.selection.is_partial()};
    if (order.fills_in_reuse) {
        plan.exact_matches = find_exact_matches(state.chain, catalog, project.tags(), states);
        std::erase_if(plan.exact_matches, [&](const auto& it) {
            return has_error_among(it.second.faults, catalog.language, order.severities);
        });
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
        const Standing standing =
            settled_standing(states[index], catalog.language, order.severities);
        plan.standings.push_back(standing);
        if (order.selection.only_work && standing == Standing::kDone &&
            !plan.exact_matches.contains(index)) {
            plan.is_chosen[index] = false;
        }
    }
    return plan;
}

std::string name_prefix_of(const ExportPlan& plan, const Catalog& catalog) {
    if (!plan.is_partial) {
        return "";
    }
    std::vector<std::uint64_t> ids;
    for (std::size_t index = 0; index < catalog.strings.size(); ++index) {
        if (plan.is_chosen[index]) {
            ids.push_back(catalog.strings[index].id().value);
        }
    }
    const std::string list = fmt::to_string(fmt::join(ids, " "));
    return fmt::format("part-{:08x}.", checksum(bytes_of(list)) >> 32);
}

}  // namespace kiln::pipeline
