// Finds texts that were damaged on their way from the writer, by an encoding or a spreadsheet.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "pipeline/kinds/text/sheets/language_rows.h"

namespace kiln::pipeline {

class DamageCheck {
public:
    /// The chain must outlive the check.
    explicit DamageCheck(const Chain& chain) : chain_(chain) {}

    /// Returns a fault for each damaged text among one label's rows in one of the chain's
    /// languages. A translation is judged against the source's rows.
    std::vector<Diagnostic> find_faults(const LanguageRows& language_rows, RowSpan rows,
                                        RowSpan source_rows);

private:
    std::optional<std::string> describe_garbling(const LanguageRows& language_rows, const Row& row,
                                                 std::string_view source);
    bool has_lost_its_letters(const LanguageRows& language_rows, std::string_view file);

    const Chain& chain_;

    /// For each language and file: the number of texts that lost letters, less the number that
    /// plainly lost none.
    std::map<const LanguageRows*, std::map<std::string_view, int>> losses_;
};

}  // namespace kiln::pipeline
