#include "pipeline/kinds/table/table_converter.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/kinds/table/column_rule.h"
#include "pipeline/kinds/table/table_sheet.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/workbook/workbook_file.h"

namespace kiln::pipeline {
namespace {

constexpr const char* kHowToHead =
    "a table needs a row of headings, and under it a row of types of which one is \"id\"";
constexpr const char* kAllLeftOut =
    "a # leaves out each of its sheets; remove one, or add the file to ignore in kiln.toml";

bool are_types(std::span<const std::string> fields) {
    return fields.size() > 1 && std::ranges::any_of(fields, is_id_type);
}

std::vector<TableSheet> find_tables(const formats::Workbook& workbook, Conversion& conversion) {
    std::vector<TableSheet> tables;
    std::vector<std::string> others;
    for (const formats::Worksheet& sheet : workbook.sheets) {
        if (sheet.cells.empty() || sheet.name.starts_with('#')) {
            continue;
        }
        if (const std::optional<TableSheet> table = find_table(sheet)) {
            tables.push_back(*table);
        } else {
            others.push_back(sheet.name);
        }
    }
    if (tables.empty()) {
        const bool is_all_left_out =
            others.empty() && !workbook.sheets.empty() && workbook.sheets[0].name.starts_with('#');
        conversion.report({Code::kFileUnreadable, is_all_left_out ? kAllLeftOut : kHowToHead});
        return {};
    }
    for (const std::string& name : others) {
        const std::string message = fmt::format(
            "the sheet \"{}\" is not a table; if it is not for the game, start its name with #. "
            "Otherwise, {}",
            name, kHowToHead);
        conversion.report({.code = Code::kHeadingsUnclear, .message = message, .sheet = name});
    }
    return tables;
}

}  // namespace

void convert_table(Conversion& conversion) {
    const std::string& path = conversion.job().subject;
    if (conversion.job().action == Action::kPlaceholder) {
        conversion.add(table_entry(asset_name(path), {}));
        return;
    }
    const formats::Workbook workbook =
        read_workbook(path, conversion.read_source(), are_types).value_or(formats::Workbook());
    const std::vector<TableSheet> tables = find_tables(workbook, conversion);
    for (const TableSheet& table : tables) {
        const std::string name =
            asset_name(path) + (tables.size() > 1 ? "/" + typed_asset_name(table.sheet->name) : "");
        conversion.add(table_entry(name, read_table(table, name, conversion)));
    }
}

}  // namespace kiln::pipeline
