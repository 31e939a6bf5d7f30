#include "pipeline/kinds/text/exchange/additions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "pipeline/kinds/text/merging/row_memory.h"
#include "pipeline/kinds/text/sheets/export_mark.h"
#include "pipeline/kinds/text/sheets/headings.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/workbook/workbook_file.h"

namespace kiln::pipeline {
namespace {

using ExportCells = std::span<const formats::Cell>;

/// A ZIP file stores the names of its parts uncompressed, so a search of its bytes finds them.
bool has_comments_or_images(std::string_view file) {
    const auto is_there = [&](std::string_view it) {
        return file.find(it) != std::string_view::npos;
    };
    return std::ranges::any_of(
        std::array{"xl/comments", "xl/threadedComments", "xl/media/", "<Comment", "<ss:Comment"},
        is_there);
}

std::string describe_cell(const formats::Worksheet& sheet, const formats::Cell& cell) {
    return fmt::format("what is typed in row {}{}{}", cell.place.row,
                       sheet.name.empty() ? "" : " of ", sheet.name);
}

/// The columns of an export's sheet.
struct ExportColumns {
    std::map<std::uint32_t, bool> is_fixed;
    std::uint32_t memory = 0;
    std::uint32_t notes = 0;
};

/// Returns whether a row's other cells are as they went out. Without a memory, only a cell without
/// a heading or an unknown note shows that they are not.
bool is_as_sent(ExportCells row, const ExportColumns& columns, const SentNotes& notes) {
    CellDigest sum = 0;
    for (const formats::Cell& cell : row) {
        const auto column = columns.is_fixed.find(cell.place.column);
        if (column == columns.is_fixed.end()) {
            return false;
        }
        if (columns.memory == 0 && column->first == columns.notes && !notes.explains(cell.text)) {
            return false;
        }
        sum += column->second ? digest_of_cell(cell.text) : 0;
        sum -= column->first == columns.memory ? parse_row_memory(cell.text).fixed_cells : 0;
    }
    return sum == 0 || columns.memory == 0;
}

/// Returns whether exports have such a column.
bool is_export_column(std::string_view heading) {
    constexpr std::array kFixed{"problems", "near match", "terms", "notes", "limits"};
    return !is_fixed_column(heading) || std::ranges::count(kFixed, canonical(trim(heading))) > 0;
}

std::optional<std::string> find_in_sheet(const formats::Worksheet& sheet, const SentNotes& notes) {
    const auto is_in_first_column = [](const formats::Cell& it) { return it.place.column == 1; };
    if (sheet.cells.empty() ||
        (sheet.name == kLeftOutSheet && std::ranges::all_of(sheet.cells, is_in_first_column))) {
        return std::nullopt;
    }
    ExportCells rest = sheet.cells;
    const ExportCells title = formats::take_row(rest);
    if (!parse_export_mark(title[0].text) || rest.empty()) {
        return fmt::format("the sheet \"{}\"", sheet.name);
    }
    if (title.size() > 1) {
        return describe_cell(sheet, title[1]);
    }
    ExportColumns columns;
    std::set<Role> roles;
    for (const formats::Cell& heading : formats::take_row(rest)) {
        const Role role = read_heading(heading.text).role;
        if (!is_export_column(heading.text) ||
            (!roles.insert(role).second && role != Role::kNoEffect)) {
            return fmt::format("the column \"{}\"", heading.text);
        }
        columns.is_fixed[heading.place.column] = is_fixed_column(heading.text);
        columns.memory = role == Role::kMemory ? heading.place.column : columns.memory;
        columns.notes = role == Role::kNotes ? heading.place.column : columns.notes;
    }
    while (!rest.empty()) {
        if (const ExportCells row = formats::take_row(rest); !is_as_sent(row, columns, notes)) {
            return describe_cell(sheet, row[0]);
        }
    }
    return std::nullopt;
}

}  // namespace

bool is_fixed_column(std::string_view heading) {
    using enum Role;
    constexpr std::array kKept{kLabel,  kText,     kSource,    kEarlierSource, kGender,
                               kStatus, kOwnNotes, kDismissed, kPluralRules,   kMemory};
    return std::ranges::count(kKept, read_heading(heading).role) == 0;
}

std::optional<std::string> find_addition(const std::string& path, Bytes file,
                                         const SentNotes& notes) {
    const std::string extension = canonical(extension_of(path));
    if (extension == "po" || extension == "xlf" || extension == "xliff") {
        return std::nullopt;
    }
    const formats::Workbook workbook =
        read_workbook(path, file, are_string_headings).value_or(formats::Workbook());
    for (const formats::Worksheet& sheet : workbook.sheets) {
        if (std::optional<std::string> addition = find_in_sheet(sheet, notes)) {
            return addition;
        }
    }
    if (has_comments_or_images(text_of(file))) {
        return "a comment or an image";
    }
    return std::nullopt;
}

}  // namespace kiln::pipeline
