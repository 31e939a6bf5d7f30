// Which labels go into an export, and which of them take another's translation.
#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/catalog/reuse.h"
#include "pipeline/kinds/text/exchange/project_strings.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// A label is chosen if it meets all that is asked. Within a list, any pattern will do.
struct Selection {
    bool only_work = false;           ///< Those that are new, stale, reused or faulty.
    std::vector<std::string> labels;  ///< Patterns.
    std::vector<std::string> files;   ///< Patterns for the files of the source language.

    bool is_partial() const { return only_work || !labels.empty() || !files.empty(); }
};

struct ExportPlan {
    /// For each of the catalog's strings, its standing under the project's severities, and whether
    /// it goes out.
    std::vector<Standing> standings;
    std::vector<bool> is_chosen;

    ExactMatches exact_matches;
    bool offers_near_matches = false;

    /// A partial export has no retired rows. They stay in the files that hold them.
    bool is_partial = false;
};

struct ExportOrder;

/// Plans a language's export, given the faults of all its checks. Throws `UsageError` for a pattern
/// that cannot be read or matches nothing.
ExportPlan plan_export(const ProjectStrings& project, const LanguageState& state,
                       std::span<const Diagnostic> faults, const ExportOrder& order);

/// Returns what the name of a partial export starts with, such as "part-1a2b3c4d.", and for any
/// other an empty text. It follows from the labels, so a file that comes back under its name can
/// replace only one that has the same labels.
std::string name_prefix_of(const ExportPlan& plan, const Catalog& catalog);

}  // namespace kiln::pipeline
