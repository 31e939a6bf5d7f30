#include "pipeline/text/script.h"

#include <fmt/core.h>

#include "formats/workbook/workbook.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {

void Script::add(const Rows& rows, std::string_view file, std::vector<Diagnostic>& faults) {
    first_file_ = exists() ? first_file_ : std::string(file);
    complete_ = complete_ && rows.complete;
    for (const Row& row : rows.rows) {
        const auto [first, is_new] = by_label_.try_emplace(row.id.value, rows_.size());
        if (is_new) {
            rows_.push_back(row);
        } else {
            faults.push_back(report_repeat(rows_[first->second], row));
        }
    }
}

const Row* Script::find(LabelId label) const {
    const auto found = by_label_.find(label.value);
    return found == by_label_.end() ? nullptr : &rows_[found->second];
}

Diagnostic Script::at_label(const Row& row, Code code, std::string message) const {
    return {.code = code,
            .message = std::move(message),
            .file = std::string(row.file),
            .sheet = std::string(row.sheet),
            .cell = formats::cell_name({row.row, row.label_column}),
            .label = std::string(row.label),
            .language = language_};
}

Diagnostic Script::at_text(const Row& row, Code code, std::string message) const {
    Diagnostic diagnostic = at_label(row, code, std::move(message));
    diagnostic.cell = formats::cell_name({row.row, row.text_column});
    return diagnostic;
}

Diagnostic Script::report_repeat(const Row& first, const Row& repeat) const {
    const std::string place = fmt::format("{}:{}!{}", first.file, first.sheet,
                                          formats::cell_name({first.row, first.label_column}));
    if (canonical(first.label) != canonical(repeat.label)) {
        return at_label(repeat, Code::kNameCollision,
                        fmt::format(R"("{}" has the same id as "{}" at {}; rename either)",
                                    repeat.label, first.label, place));
    }
    return at_label(repeat, Code::kLabelDuplicate,
                    fmt::format("the label \"{}\" is already at {}; delete or rename one of them",
                                repeat.label, place));
}

}  // namespace kiln::pipeline
