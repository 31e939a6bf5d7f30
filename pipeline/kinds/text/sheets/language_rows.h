#pragma once

#include <tsl/robin_map.h>

#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/kinds/text/sheets/rows.h"

namespace kiln::pipeline {

/// These return a diagnostic at the cell of a row's label, or of its text.
Diagnostic at_label(const Row& row, const std::string& language, Code code, std::string message);
Diagnostic at_text(const Row& row, const std::string& language, Code code, std::string message);

/// Returns a row's place, such as "de.xlsx:Sheet1!A7" or "de.po:12".
std::string place_of(const Row& row);

/// All the rows of one language, from however many files, with each form of each label once.
class LanguageRows {
public:
    LanguageRows(LanguageFiles language, std::vector<Diagnostic>& faults);
    LanguageRows(LanguageRows&&) noexcept = default;

    const std::string& language() const { return language_; }

    /// Returns each label's rows, in the order in which the labels first appear.
    const std::vector<RowSpan>& labels() const { return labels_; }

    /// Returns a label's rows, or none if the label is not there.
    RowSpan find(LabelId label) const;

    /// Does the same, but is quicker if the label has this index in `labels()`,
    /// as it is in a translation that keeps the source's order.
    RowSpan find(LabelId label, std::size_t likely_index) const {
        const bool is_there = likely_index < labels_.size() && labels_[likely_index][0].id == label;
        return is_there ? labels_[likely_index] : find(label);
    }

    /// Returns the id of a label as a diagnostic has it, which may end in a form.
    LabelId id_of(std::string_view label) const;

    /// These return whether any file has this language, and the file to add a string to.
    bool exists() const { return !main_file_.empty(); }
    const std::string& main_file() const { return main_file_; }
    bool complete() const { return complete_; }

    /// Returns whether all of its files are of the rank `kCatalog`.
    bool has_only_catalogs() const { return has_only_catalogs_; }

    /// Returns the time of the latest export, or an empty text if none of the files is one.
    std::string_view last_export_time() const { return last_export_time_; }

private:
    void group_by_label();

    std::string language_;
    std::string main_file_;
    std::string_view last_export_time_;
    bool complete_ = true;
    bool has_only_catalogs_ = false;
    KeptTexts kept_;
    std::vector<Row> rows_;
    std::vector<RowSpan> labels_;
    tsl::robin_map<std::uint64_t, std::size_t> by_label_;

    /// The labels whose ids cannot be told from their spelling alone.
    tsl::robin_map<std::string_view, LabelId> odd_labels_;
};

/// A language, then those that it falls back to, and last the source.
using Chain = std::vector<LanguageRows>;

}  // namespace kiln::pipeline
