#include "pipeline/kinds/text/sheets/language_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "formats/workbook/workbook.h"
#include "pipeline/kinds/text/merging/merge.h"

namespace kiln::pipeline {
namespace {

Diagnostic at_column(const Row& row, std::uint32_t column, Diagnostic diagnostic) {
    diagnostic.file = row.file;
    diagnostic.label = row.label;
    diagnostic.evidence.text = row.text;
    if (column == 0) {
        diagnostic.line = static_cast<int>(row.row);
    } else {
        diagnostic.sheet = row.sheet;
        diagnostic.cell = formats::cell_name({row.row, column});
    }
    return diagnostic;
}

}  // namespace

Diagnostic at_label(const Row& row, const std::string& language, Code code, std::string message) {
    return at_column(row, row.label_column,
                     {.code = code, .message = std::move(message), .language = language});
}

Diagnostic at_text(const Row& row, const std::string& language, Code code, std::string message) {
    return at_column(row, row.text_column,
                     {.code = code, .message = std::move(message), .language = language});
}

std::string place_of(const Row& row) {
    return fmt::format("{}:{}{}{}", row.file, row.sheet, row.sheet.empty() ? "" : "!",
                       formats::cell_name({row.row, row.label_column}));
}

LanguageRows::LanguageRows(LanguageFiles language, std::vector<Diagnostic>& faults)
    : language_(language.language),
      complete_(std::ranges::all_of(language.files, &Rows::complete)) {
    std::vector<Rows>& files = language.files;
    has_only_catalogs_ =
        std::ranges::count(files, FileRank::kCatalog, &Rows::rank) == std::ssize(files);
    std::ranges::stable_sort(files, std::greater(), &Rows::export_time);
    if (!files.empty()) {
        main_file_ = files.front().file;
        last_export_time_ = files.front().export_time;
    }
    rows_ = merge_files(language, faults);
    kept_ = std::move(language.kept);
    group_by_label();
}

void LanguageRows::group_by_label() {
    by_label_.reserve(rows_.size());
    for (const Row& row : rows_) {
        by_label_.try_emplace(row.id.value, by_label_.size());
    }
    if (by_label_.size() < rows_.size()) {
        std::ranges::stable_sort(rows_, {},
                                 [&](const Row& row) { return by_label_[row.id.value]; });
    }
    labels_.reserve(by_label_.size());
    for (auto first = rows_.cbegin(); first != rows_.cend();) {
        const auto is_another = [&](const Row& row) { return row.id != first->id; };
        const auto end = std::find_if(first, rows_.cend(), is_another);
        labels_.emplace_back(first, end);
        if (first->id == first->exact_id || has_number_sign(first->base_label())) {
            odd_labels_.emplace(first->base_label(), first->id);
        }
        first = end;
    }
}

LabelId LanguageRows::id_of(std::string_view label) const {
    for (std::string_view key = label; !key.empty() && !odd_labels_.empty();) {
        if (const auto found = odd_labels_.find(key); found != odd_labels_.end()) {
            return found->second;
        }
        const std::size_t sign = key.rfind('#');
        key = key.substr(0, sign == std::string_view::npos ? 0 : sign);
    }
    return labelled_row(label).id;
}

RowSpan LanguageRows::find(LabelId label) const {
    const auto found = by_label_.find(label.value);
    return found == by_label_.end() ? RowSpan() : labels_[found->second];
}

}  // namespace kiln::pipeline
