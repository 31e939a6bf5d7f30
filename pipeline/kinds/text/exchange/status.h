#pragma once

#include <string>
#include <vector>

#include "pipeline/kinds/text/evidence/string_tally.h"
#include "pipeline/kinds/text/exchange/project_strings.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// Each label is in one list at most, the first that applies.
struct LanguageStatus {
    std::string language;
    std::size_t strings = 0;
    std::vector<std::string> faulty;
    std::vector<std::string> missing;
    std::vector<std::string> stale;

    /// The words that are left to translate are those of the three lists above.
    WordCounts words;

    /// The errors that belong to no string, such as a file that cannot be read.
    std::vector<Diagnostic> other_errors;

    std::size_t done() const { return strings - faulty.size() - missing.size() - stale.size(); }
};

/// Runs all of a build's checks, the fit check too, with the project's severities.
LanguageStatus find_status(const ProjectStrings& project, const Settings& settings,
                           const std::string& language);

}  // namespace kiln::pipeline
