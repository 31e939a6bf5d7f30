#include "pipeline/kinds/table/table_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "formats/workbook/merged_cells.h"
#include "kiln/label_list.h"
#include "pipeline/kinds/table/cell_values.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::Cell;
using formats::CellPlace;
using Cells = std::span<const Cell>;

/// Empty cells take room in a pack, and so count too.
constexpr std::size_t kMostValues = 1 << 22;

/// One wrong type can put every row at fault.
constexpr std::size_t kMostFaults = 1000;

bool has_id_type(Cells row) {
    return std::ranges::any_of(row, [](const Cell& it) { return is_id_type(it.text); });
}

/// Removes rows up to the next that is not blank, and returns that one. It is empty if there is
/// none.
Cells take_filled_row(Cells& cells) {
    while (!cells.empty()) {
        const Cells row = formats::take_row(cells);
        if (std::ranges::any_of(row, [](const Cell& it) { return has_ink(it.text); })) {
            return row;
        }
    }
    return {};
}

std::size_t count_filled_rows(Cells cells) {
    std::size_t count = 0;
    while (!take_filled_row(cells).empty()) {
        ++count;
    }
    return count;
}

Cell cell_in(Cells row, std::uint32_t column) {
    const auto found =
        std::ranges::lower_bound(row, column, {}, [](const Cell& it) { return it.place.column; });
    return found != row.end() && found->place.column == column ? *found
                                                               : Cell{{row[0].place.row, column}};
}

class TableReader {
public:
    TableReader(const TableSheet& sheet, const std::string& name, Conversion& conversion)
        : sheet_(sheet), name_(name), conversion_(conversion), merged_(*sheet.sheet, sheet.body) {}

    TableData read() {
        read_columns();
        if (count_filled_rows(sheet_.body) * rules_.size() > kMostValues) {
            report(Code::kFileUnreadable, sheet_.body.back().place,
                   fmt::format("a table can have {} cells; split it", kMostValues));
        } else if (id_column_ != 0) {
            decimal_mark_ = find_decimal_mark();
            read_rows();
        }
        return std::move(table_);
    }

private:
    /// Spreadsheets separate cells with semicolons in countries that write a decimal comma.
    char find_decimal_mark() const {
        const bool is_comma_likelier = sheet_.sheet->separator == ';' && !any_float_shows('.');
        return is_comma_likelier || any_float_shows(',') ? ',' : '.';
    }

    bool any_float_shows(char decimal_mark) const {
        return std::ranges::any_of(sheet_.body, [&](const Cell& it) {
            const auto rule = rules_.find(it.place.column);
            return rule != rules_.end() && rule->second.type == ColumnType::kFloat &&
                   shows_decimal_mark(it.text, decimal_mark);
        });
    }

    void read_rows() {
        Cells body = sheet_.body;
        for (Cells row = take_filled_row(body); !row.empty(); row = take_filled_row(body)) {
            if (fault_count_ >= kMostFaults) {
                report(Code::kFileUnreadable, row[0].place,
                       fmt::format(
                           "after {} faults, the rest of the table is not read; fix those first",
                           kMostFaults));
                return;
            }
            read_row(row);
        }
    }

    void report(Code code, CellPlace place, const std::string& message) {
        ++fault_count_;
        conversion_.report({.code = code,
                            .message = message,
                            .sheet = sheet_.sheet->name,
                            .cell = cell_name(place)});
    }

    void read_columns() {
        for (const Cells row : {sheet_.headings, sheet_.types}) {
            for (const Cell& cell : row) {
                if (has_ink(cell.text) && headed_.insert(cell.place.column).second) {
                    read_column(cell_in(sheet_.headings, cell.place.column),
                                cell_in(sheet_.types, cell.place.column));
                }
            }
        }
        for (const auto& [column, rule] : rules_) {
            table_.columns.push_back(rule);
        }
    }

    void read_column(const Cell& heading, const Cell& type) {
        try {
            const std::optional<ColumnRule> rule = read_column_rule(heading.text, type.text);
            if (!rule) {
                return;
            }
            if (!field_names_.insert(rule->name).second ||
                (rule->type == ColumnType::kId && id_column_ != 0)) {
                throw std::invalid_argument(
                    "another column has this heading, or holds the ids; change one of them");
            }
            id_column_ = rule->type == ColumnType::kId ? type.place.column : id_column_;
            rules_.emplace(type.place.column, *rule);
        } catch (const std::invalid_argument& error) {
            report(Code::kHeadingsUnclear, type.place, error.what());
        }
    }

    /// In a CSV file that was typed by hand, a comma outside quotes moves the cells after it. The
    /// last of them may be empty, so it is the fields that count.
    bool is_too_long(Cells row) const {
        const std::vector<std::uint32_t>& widths = sheet_.sheet->row_widths;
        const auto width_of = [&](Cells it) { return widths[it[0].place.row - 1]; };
        return !widths.empty() &&
               width_of(row) > std::max(width_of(sheet_.headings), width_of(sheet_.types));
    }

    void read_row(Cells row) {
        if (is_too_long(row)) {
            report(Code::kRowTooLong, row.back().place,
                   "this row has more cells than the headings; put a cell that holds a comma or a "
                   "semicolon in double quotes");
            return;
        }
        if (is_section_title(row)) {
            return;
        }
        const auto is_packed = [&](const Cell& it) {
            return has_ink(it.text) && rules_.contains(it.place.column);
        };
        for (const Cell& cell : row) {
            if (has_ink(cell.text) && headed_.insert(cell.place.column).second) {
                report(Code::kHeadingsUnclear, cell.place,
                       "this column has no heading; give it one, with the type \"note\" if it is "
                       "not for the game");
            }
        }
        if (std::ranges::none_of(row, is_packed) || !claim_id(cell_in(row, id_column_))) {
            return;
        }
        std::vector<TableValue>& values = table_.rows.emplace_back();
        for (const auto& [column, rule] : rules_) {
            values.push_back(read_cell(value_in(row, column), rule));
        }
    }

    /// A section's title is a row of one cell, which is merged across the id and another column of
    /// the table.
    bool is_section_title(Cells row) {
        const Cell* title = merged_.over({row[0].place.row, id_column_});
        const auto lies_under_title = [&](const auto& rule) {
            return rule.first != id_column_ &&
                   merged_.over({row[0].place.row, rule.first}) == title;
        };
        return row.size() == 1 && title == row.data() &&
               std::ranges::any_of(rules_, lies_under_title);
    }

    /// A merged cell holds for all its rows, and for those of its columns that are of one type. A
    /// merged id names one row.
    Cell value_in(Cells row, std::uint32_t column) {
        const Cell* merged =
            column != id_column_ ? merged_.over({row[0].place.row, column}) : nullptr;
        const auto rule = merged != nullptr ? rules_.find(merged->place.column) : rules_.end();
        if (rule == rules_.end() || rule->second.type != rules_.at(column).type) {
            return cell_in(row, column);
        }
        merged_.count_repeat(*merged);
        return *merged;
    }

    bool claim_id(const Cell& cell) {
        const std::string id = read_id(cell);
        if (id.empty()) {
            report(Code::kCellInvalid, cell.place,
                   "the row has no id; give it one, or move its text to a column of notes");
            return false;
        }
        const auto [first, is_new] = ids_.emplace(hash_name(id), cell.place);
        if (!is_new) {
            report(Code::kRowDuplicate, cell.place,
                   fmt::format("\"{}\" is also the id in {}; rename one of them", id,
                               cell_name(first->second)));
        }
        return is_new;
    }

    TableValue read_cell(const Cell& cell, const ColumnRule& rule) {
        try {
            if (has_ink(cell.text)) {
                TableValue value = read_value(cell, rule, decimal_mark_);
                refer(value, rule, cell.place);
                return value;
            }
            if (!rule.is_optional) {
                report(Code::kCellInvalid, cell.place,
                       fmt::format("{} is empty; fill it in, or put a ? after the column's type",
                                   rule.heading));
            }
        } catch (const CellFault& fault) {
            if (faulty_cells_.insert(cell.place).second) {
                report(fault.code(), cell.place, fault.what());
            }
        }
        return rule.type == ColumnType::kId ? read_id(cell) : empty_value(rule);
    }

    void refer(const TableValue& value, const ColumnRule& rule, CellPlace place) {
        if (rule.type < ColumnType::kAsset) {
            return;
        }
        const auto& name = std::get<std::string>(value);
        Reference reference{
            .code = Code::kAssetMissing, .sheet = sheet_.sheet->name, .cell = cell_name(place)};
        if (rule.type == ColumnType::kAsset) {
            reference.kind = rule.asset;
            reference.name = name;
            reference.message = fmt::format("there is no {} \"{}\"", describe(rule.asset), name);
        } else if (rule.type == ColumnType::kLabel) {
            reference.kind = Kind::kLabels;
            reference.name = LabelList::kName;
            reference.member = name;
            reference.message = fmt::format("the source language has no label \"{}\"", name);
        } else {
            reference.kind = Kind::kTable;
            reference.name = rule.table.empty() ? name_ : rule.table;
            reference.member = name;
            reference.message =
                fmt::format(R"(there is no row "{}" in a table "{}")", name, reference.name);
        }
        conversion_.refer(std::move(reference));
    }

    const TableSheet& sheet_;
    const std::string& name_;
    Conversion& conversion_;
    formats::MergedCells merged_;
    std::set<CellPlace> faulty_cells_;  ///< A merged cell is read for each of its rows.
    TableData table_;
    std::map<std::uint32_t, ColumnRule> rules_;
    std::set<std::uint32_t> headed_;
    std::set<std::string> field_names_;
    std::map<std::uint64_t, CellPlace> ids_;
    std::uint32_t id_column_ = 0;
    std::size_t fault_count_ = 0;
    char decimal_mark_ = '.';
};

}  // namespace

std::optional<TableSheet> find_table(const formats::Worksheet& sheet) {
    TableSheet table{&sheet, {}, {}, sheet.cells};
    while (!table.body.empty()) {
        table.headings = std::exchange(table.types, take_filled_row(table.body));
        // A heading may be "Id" too, and then has the type right under it.
        Cells rest = table.body;
        const Cells next = take_filled_row(rest);
        const auto has_id_below = [&](const Cell& it) {
            return is_id_type(it.text) && !next.empty() &&
                   is_id_type(cell_in(next, it.place.column).text);
        };
        if (!table.headings.empty() && has_id_type(table.types) &&
            std::ranges::none_of(table.types, has_id_below)) {
            return table;
        }
    }
    return std::nullopt;
}

TableData read_table(const TableSheet& sheet, const std::string& name, Conversion& conversion) {
    return TableReader(sheet, name, conversion).read();
}

}  // namespace kiln::pipeline
