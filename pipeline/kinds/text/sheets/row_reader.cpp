#include "pipeline/kinds/text/sheets/row_reader.h"

#include <fmt/format.h>
#include <unicode/dcfmtsym.h>

#include <algorithm>

#include "formats/workbook/merged_cells.h"
#include "kiln/gettext.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/unicode.h"
#include "pipeline/workbook/cell_text.h"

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

CellRow cells_under(const formats::Worksheet& sheet, std::uint32_t row) {
    const formats::CellPlace start{row + 1, 0};
    return {std::ranges::lower_bound(sheet.cells, start, {}, &Cell::place), sheet.cells.end()};
}

Separators separators_of(const std::string& language) {
    using Symbols = icu::DecimalFormatSymbols;
    UErrorCode status = U_ZERO_ERROR;
    const Symbols symbols(icu_locale(language), status);
    check_icu(status);
    const bool is_like_english = symbols.getSymbol(Symbols::kDecimalSeparatorSymbol)[0] == '.' &&
                                 symbols.getSymbol(Symbols::kGroupingSeparatorSymbol)[0] == ',';
    return is_like_english ? Separators::kEnglish : Separators::kUnknown;
}

/// Null for a column that a row does not keep.
std::string_view Row::* field_for(Role role, bool is_export) {
    switch (role) {
        case Role::kSource: return &Row::source;
        case Role::kEarlierSource: return &Row::earlier_source;
        case Role::kGender: return &Row::gender;
        case Role::kStatus: return &Row::status;
        case Role::kNotes: return is_export ? nullptr : &Row::notes;
        case Role::kOwnNotes: return &Row::notes;
        case Role::kPluralRules: return is_export ? &Row::plural_rules : nullptr;
        case Role::kDismissed: return &Row::dismissed;
        case Role::kMemory: return is_export ? &Row::memory : nullptr;
        case Role::kBox: return &Row::box;
        case Role::kMaxChars: return &Row::max_chars;
        case Role::kMaxBytes: return &Row::max_bytes;
        default: return nullptr;
    }
}

class SheetReader {
public:
    SheetReader(const formats::Worksheet& sheet, const Columns& columns,
                const std::string& source_language, FileRows& file, std::vector<Diagnostic>& faults)
        : sheet_(sheet),
          columns_(columns),
          source_language_(source_language),
          file_(file),
          faults_(faults),
          merged_(sheet, cells_under(sheet, columns.heading_row)) {}

    void read() {
        for (const LanguageColumns& it : columns_.languages) {
            std::vector<Row>& rows = file_.languages[it.language].rows;
            if (rows.empty()) {
                file_.languages[it.language].rank =
                    it.is_loose ? FileRank::kCatalog : FileRank::kTranslators;
                rows.reserve(
                    std::min<std::size_t>(sheet_.cells.back().place.row, sheet_.cells.size()));
            }
        }
        CellRow headings;
        for (CellRow rest = sheet_.cells; !rest.empty();) {
            const CellRow row = formats::take_row(rest);
            if (row[0].place.row == columns_.heading_row) {
                headings = row;
            } else if (!headings.empty() && !repeats(headings, row) && !is_section_title(row)) {
                read_row(row);
            }
        }
    }

private:
    /// Sheets that were pasted together keep their headings in between.
    static bool repeats(CellRow headings, CellRow row) {
        return std::ranges::equal(headings, row, {}, &Cell::text, &Cell::text);
    }

    /// Such a row is one cell, which is merged across the label and a text.
    bool is_section_title(CellRow row) {
        const auto lies_under_it = [&](std::uint32_t column) {
            return merged_.over({row[0].place.row, column}) == row.data();
        };
        return row.size() == 1 && lies_under_it(columns_.label) &&
               std::ranges::any_of(columns_.languages, lies_under_it, &LanguageColumns::text);
    }

    /// A merged cell holds for all its rows. It holds for other columns only if it is a text, and
    /// they are other languages'. A merged label names one row, and is not looked up here.
    const Cell* cell_at(CellRow row, std::uint32_t column) {
        const auto holds_texts = [&](std::uint32_t it) {
            return std::ranges::count(columns_.languages, it, &LanguageColumns::text) > 0;
        };
        const Cell* merged = merged_.over({row[0].place.row, column});
        const bool holds =
            merged != nullptr && (merged->place.column == column ||
                                  (holds_texts(merged->place.column) && holds_texts(column)));
        if (!holds) {
            return find_cell(row, column);
        }
        merged_.count_repeat(*merged);
        return merged;
    }

    /// Returns what the spreadsheet shows, or what it stores if that is not certain.
    std::string_view read_text(const Cell* cell, const std::string& language) {
        if (cell == nullptr || !cell->format) {
            return cell != nullptr ? cell->text : std::string_view();
        }
        return file_.keep(shown_text(*cell, separators(language)).value_or(cell->text));
    }

    std::string_view read_field(const Cell* cell, Role role) {
        if (cell != nullptr && (role == Role::kMaxChars || role == Role::kMaxBytes)) {
            return cell->text;
        }
        const bool is_source = role == Role::kSource || role == Role::kEarlierSource;
        return read_text(cell, is_source ? source_language_ : "");
    }

    /// The language of a label or a note is empty.
    Separators separators(const std::string& language) {
        const auto known = separators_.find(language);
        return known != separators_.end() ? known->second
                                          : separators_[language] = separators_of(language);
    }

    void read_row(CellRow cells) {
        if (is_part_of_godot_plural(cells)) {
            return;
        }
        const Row row = start_row(read_text(find_cell(cells, columns_.label), ""), cells);
        if (row.base_label().empty()) {
            report_texts_without_label(cells);
        } else if (is_as_typed(*find_cell(cells, columns_.label), row.label, "")) {
            const bool is_valid = has_no_extra_fields(cells, row.label);
            for (const LanguageColumns& it : columns_.languages) {
                file_.languages[it.language].rows.push_back(filled(row, cells, it, is_valid));
            }
        } else {
            for (const LanguageColumns& it : columns_.languages) {
                file_.languages[it.language].complete = false;
            }
        }
    }

    /// Returns whether a row holds Godot's plural rules or further plural forms. Such rows are
    /// skipped, and the column `?plural` has been reported.
    bool is_part_of_godot_plural(CellRow cells) {
        const std::string_view key = text_at(cells, columns_.label);
        is_in_plural_ = key.empty() ? is_in_plural_ : has_ink(text_at(cells, columns_.plural_key));
        return columns_.engine == Engine::kGodot &&
               (key.empty() ? is_in_plural_ : is_godot_rule_row(key));
    }

    Row start_row(std::string_view key, CellRow cells) {
        if (columns_.engine == Engine::kNone) {
            return labelled_row(trim(key));
        }
        const std::string_view context = text_at(cells, columns_.context);
        if (context.empty() || key.empty()) {
            return keyed_row(key);
        }
        Row row = keyed_row(file_.keep(fmt::format("{}|{}", context, key)));
        row.exact_id = gettext_id(context, key);
        return row;
    }

    Row filled(Row row, CellRow cells, const LanguageColumns& columns, bool is_valid) {
        const Cell* cell = cell_at(cells, columns.text);
        row.refused =
            !is_valid || (cell != nullptr && !is_as_typed(*cell, row.label, columns.language));
        row.text = row.refused ? "" : read_text(cell, columns.language);
        if (columns_.engine == Engine::kGodot && row.text.find('\\') != std::string_view::npos) {
            row.text = file_.keep(unescape_as_godot(std::string(row.text)));
        }
        row.dialect.may_be_number =
            cell != nullptr && (cell->type == CellType::kNumber || sheet_.separator != 0);
        row.retired = columns_.mark && columns_.mark->retired;
        row.sheet = sheet_.name;
        row.row = cells[0].place.row;
        row.label_column = columns_.label;
        row.text_column = columns.text;
        for (const auto& [role, column] : columns.others) {
            if (const auto field = field_for(role, columns_.mark.has_value())) {
                row.*field = read_field(cell_at(cells, column), role);
            }
            if (role == Role::kGender) {
                row.gender_column = static_cast<std::uint16_t>(column);
            }
        }
        return row;
    }

    /// In a CSV file that was typed by hand, a comma outside quotes would cut its text short.
    bool has_no_extra_fields(CellRow cells, std::string_view label) {
        const auto& widths = sheet_.row_widths;
        const formats::CellPlace last = cells.back().place;
        if (widths.empty() || last.column <= widths[columns_.heading_row - 1]) {
            return true;
        }
        report(Code::kRowTooLong, last, label, "",
               "this row has more cells than the headings; put a text that holds a comma or a "
               "semicolon in double quotes");
        return false;
    }

    bool is_as_typed(const Cell& cell, std::string_view label, const std::string& language) {
        const bool is_certain =
            cell.type == CellType::kText ||
            (cell.type == CellType::kNumber && shown_text(cell, separators(language)));
        if (!is_certain) {
            report(Code::kCellRetyped, cell.place, label, language, describe_retyping(cell));
        }
        return is_certain;
    }

    void report_texts_without_label(CellRow row) {
        const auto has_text = [&](const LanguageColumns& it) {
            return has_ink(text_at(row, it.text));
        };
        if (const auto first = std::ranges::find_if(columns_.languages, has_text);
            first != columns_.languages.end()) {
            const formats::CellPlace place{row[0].place.row, columns_.label};
            const char* fix = merged_.over(place) != nullptr
                                  ? "a merged label names only its first row, so unmerge it"
                                  : "give it its label";
            report(Code::kLabelMissing, place, "", "",
                   fmt::format("\"{}\" has no label, so it is not used; {}",
                               text_at(row, first->text), fix));
        }
    }

    void report(Code code, formats::CellPlace place, std::string_view label,
                const std::string& language, std::string message) {
        const bool has_one_language = language.empty() && columns_.languages.size() == 1;
        faults_.push_back(
            {.code = code,
             .message = std::move(message),
             .sheet = sheet_.name,
             .cell = formats::cell_name(place),
             .label = std::string(label),
             .language = has_one_language ? columns_.languages[0].language : language});
    }

    const formats::Worksheet& sheet_;
    const Columns& columns_;
    const std::string& source_language_;
    FileRows& file_;
    std::vector<Diagnostic>& faults_;
    formats::MergedCells merged_;
    std::map<std::string, Separators> separators_{{"", Separators::kUnwanted}};
    bool is_in_plural_ = false;
};

}  // namespace

FileRows read_rows(const formats::Workbook& workbook, const SheetLanguages& languages,
                   std::vector<Diagnostic>& faults, Strings strings) {
    FileRows file;
    bool found_headings = false;
    for (const formats::Worksheet& sheet : workbook.sheets) {
        if (const std::optional<Columns> columns = find_columns(sheet, languages, faults)) {
            SheetReader(sheet, *columns, languages.source, file, faults).read();
            file.mark = file.mark ? file.mark : columns->mark;
            found_headings = true;
        }
    }
    if (!found_headings && strings == Strings::kExpected) {
        faults = {{Code::kHeadingsUnclear,
                   R"(no worksheet has a row with the headings "Label" and "Text"; add one above )"
                   "the strings"}};
    }
    return file;
}

}  // namespace kiln::pipeline
