#include "pipeline/table/table_converter.h"

#include <algorithm>

#include "pipeline/core/asset_name.h"
#include "pipeline/table/column_rule.h"
#include "pipeline/table/table_sheet.h"
#include "pipeline/workbook/workbook_file.h"

namespace kiln::pipeline {
namespace {

constexpr const char* kHowToHead =
    "a table needs a row of headings, and under it a row of types of which one is \"id\"";

bool are_types(std::span<const std::string> fields) {
    return fields.size() > 1 && std::ranges::any_of(fields, is_id_type);
}

std::vector<TableSheet> find_tables(const formats::Workbook& workbook, Conversion& conversion) {
    std::vector<TableSheet> tables;
    std::vector<std::string> others;
    for (const formats::Worksheet& sheet : workbook.sheets) {
        if (const std::optional<TableSheet> table = find_table(sheet)) {
            tables.push_back(*table);
        } else if (!sheet.cells.empty() && !sheet.name.starts_with('#')) {
            others.push_back(sheet.name);
        }
    }
    if (tables.empty()) {
        conversion.report({Code::kFileUnreadable, kHowToHead});
        return {};
    }
    for (const std::string& name : others) {
        conversion.report({.code = Code::kHeadingsUnclear,
                           .message = std::string(kHowToHead) +
                                      "; if this sheet is not for the game, start its name with #",
                           .sheet = name});
    }
    std::erase_if(tables, [](const TableSheet& it) { return it.sheet->name.starts_with('#'); });
    return tables;
}

}  // namespace

void convert_table(Conversion& conversion) {
    const std::string& path = conversion.job().subject;
    if (conversion.job().action == Action::kPlaceholder) {
        conversion.add(formats::table_entry(asset_name(path), {}));
        return;
    }
    const formats::Workbook workbook =
        read_workbook(path, conversion.read_source(), are_types).value_or(formats::Workbook());
    const std::vector<TableSheet> tables = find_tables(workbook, conversion);
    for (const TableSheet& table : tables) {
        const std::string name =
            asset_name(path) + (tables.size() > 1 ? "/" + typed_asset_name(table.sheet->name) : "");
        conversion.add(formats::table_entry(name, read_table(table, name, conversion)));
    }
}

}  // namespace kiln::pipeline
