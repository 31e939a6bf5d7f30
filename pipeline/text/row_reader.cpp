#include "pipeline/text/row_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::Cell;
using formats::CellType;
using CellRow = std::span<const Cell>;

const Cell* find_cell(CellRow row, std::uint32_t column) {
    const auto column_of = [](const Cell& cell) { return cell.place.column; };
    const auto found = std::ranges::lower_bound(row, column, {}, column_of);
    return found != row.end() && found->place.column == column ? &*found : nullptr;
}

std::string_view text_at(CellRow row, std::uint32_t column) {
    const Cell* cell = find_cell(row, column);
    return cell != nullptr ? cell->text : std::string_view();
}

/// What a spreadsheet made of a cell, or nothing if it left it as it was typed.
std::string_view retyped_as(CellType type) {
    switch (type) {
        case CellType::kPercentage: return "a percentage";
        case CellType::kCurrency: return "an amount with a unit";
        case CellType::kFraction: return "a fraction";
        case CellType::kDate: return "a date or a time";
        case CellType::kBoolean: return "a truth value";
        case CellType::kError: return "a formula that fails";
        default: return "";
    }
}

class SheetReader {
public:
    SheetReader(const formats::Worksheet& sheet, const Columns& columns, RowsByLanguage& languages,
                std::vector<Diagnostic>& faults)
        : sheet_(sheet), columns_(columns), languages_(languages), faults_(faults) {}

    void read() {
        for (const TextColumn& text : columns_.texts) {
            languages_.try_emplace(text.language);
        }
        CellRow headings;
        for (CellRow rest = sheet_.cells; !rest.empty();) {
            const CellRow row = formats::take_row(rest);
            if (row[0].place.row == columns_.heading_row) {
                headings = row;
            } else if (!headings.empty() && !repeats(headings, row)) {
                read_row(row);
            }
        }
    }

private:
    /// Sheets that were pasted together keep their headings in between.
    static bool repeats(CellRow headings, CellRow row) {
        return std::ranges::equal(headings, row, {}, &Cell::text, &Cell::text);
    }

    void read_row(CellRow row) {
        const Cell* label_cell = find_cell(row, columns_.label);
        const std::string_view label = trim(text_at(row, columns_.label));
        if (label.empty()) {
            report_texts_without_label(row);
        } else if (accepts_label(*label_cell, label)) {
            add_texts(row, label);
        } else {
            for (const TextColumn& text : columns_.texts) {
                languages_[text.language].complete = false;
            }
        }
    }

    void add_texts(CellRow row, std::string_view label) {
        const LabelId id(canonical(label));
        for (const TextColumn& text : columns_.texts) {
            const Cell* cell = find_cell(row, text.column);
            const bool refused = cell != nullptr && !is_as_typed(*cell, label, text.language);
            languages_[text.language].rows.push_back(
                {.id = id,
                 .label = label,
                 .text = refused ? "" : text_at(row, text.column),
                 .source = text_at(row, columns_.source),
                 .sheet = sheet_.name,
                 .row = row[0].place.row,
                 .label_column = columns_.label,
                 .text_column = text.column,
                 .refused = refused});
        }
    }

    bool accepts_label(const Cell& cell, std::string_view label) {
        const std::size_t bad = label.find_first_of("#\n\t");
        if (bad != std::string_view::npos) {
            report(Code::kLabelInvalid, cell.place, label, "",
                   label[bad] == '#' ? "a label cannot hold \"#\"; rename it"
                                     : "a label cannot hold a line break or a tab; remove it");
        }
        return bad == std::string_view::npos && is_as_typed(cell, label, "");
    }

    bool is_as_typed(const Cell& cell, std::string_view label, const std::string& language) {
        const std::string_view type = retyped_as(cell.type);
        if (!type.empty()) {
            report(Code::kCellRetyped, cell.place, label, language,
                   fmt::format("the spreadsheet turned this into {} ({}); format the cell as Text "
                               "and type it again",
                               type, cell.text));
        }
        return type.empty();
    }

    void report_texts_without_label(CellRow row) {
        const auto has_text = [&](const TextColumn& it) {
            return !trim(text_at(row, it.column)).empty();
        };
        if (std::ranges::any_of(columns_.texts, has_text)) {
            report(Code::kLabelMissing, {row[0].place.row, columns_.label}, "", "",
                   "this row has a text but no label, so it is not used; give it its label");
        }
    }

    void report(Code code, formats::CellPlace place, std::string_view label,
                const std::string& language, std::string message) {
        const bool has_one_language = language.empty() && columns_.texts.size() == 1;
        faults_.push_back({.code = code,
                           .message = std::move(message),
                           .sheet = sheet_.name,
                           .cell = formats::cell_name(place),
                           .label = std::string(label),
                           .language = has_one_language ? columns_.texts[0].language : language});
    }

    const formats::Worksheet& sheet_;
    const Columns& columns_;
    RowsByLanguage& languages_;
    std::vector<Diagnostic>& faults_;
};

}  // namespace

RowsByLanguage read_rows(const formats::Workbook& workbook, const SheetLanguages& languages,
                         std::vector<Diagnostic>& faults) {
    RowsByLanguage rows;
    bool found_headings = false;
    for (const formats::Worksheet& sheet : workbook.sheets) {
        if (const std::optional<Columns> columns = find_columns(sheet, languages, faults)) {
            SheetReader(sheet, *columns, rows, faults).read();
            found_headings = true;
        }
    }
    if (!found_headings) {
        faults = {{Code::kHeadingsUnclear,
                   R"(no worksheet has a row with the headings "Label" and "Text"; add one above )"
                   "the strings"}};
    }
    return rows;
}

}  // namespace kiln::pipeline
