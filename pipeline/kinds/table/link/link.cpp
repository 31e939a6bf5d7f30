#include "pipeline/kinds/table/link/link.h"

#include <cstring>

#include "kiln/table.h"
#include "pipeline/kinds/table/link/table_structs.h"
#include "pipeline/link/header.h"

namespace kiln::pipeline {
namespace {

std::optional<MemberNames> read_row_names(const Entry& entry) {
    const Table table = *open_entry<Table>(entry);
    MemberNames names;
    for (const layout::RowName& row : table.names()) {
        names.emplace(table.text(row.name), table.text(row.name));
    }
    return table.columns().empty() ? std::nullopt : std::optional(std::move(names));
}

/// A packed column of rows does not tell which table they are in, so those are not followed.
std::vector<AssetId> read_table_references(const Entry& entry) {
    const Table table = *open_entry<Table>(entry);
    std::vector<AssetId> assets;
    for (const layout::ColumnRecord& column : table.columns()) {
        if (column.type != ColumnType::kAsset) {
            continue;
        }
        for (std::size_t row = 0; row < table.row_count(); ++row) {
            std::uint64_t id = 0;
            std::memcpy(&id, &table.row_bytes()[row * table.row_size() + column.offset], sizeof id);
            assets.push_back({column.asset, id});
        }
    }
    return assets;
}

void write_structs(const LinkView& view, Header& header) {
    std::vector<Entry> tables;
    for (const LinkItem* table : view.items_of(Kind::kTable)) {
        tables.push_back(view.content_of(*table));
    }
    for (const Entry& entry : view.base_entries()) {
        if (entry.kind == Kind::kTable && view.find(Kind::kTable, entry.name) == nullptr) {
            tables.push_back(view.content_of(entry));
        }
    }
    header.include("kiln/layout/table.h");
    const TableDeclarations declarations = table_structs(tables);
    header.add_cpp(declarations.cpp);
    header.add_c(declarations.c);
}

}  // namespace

void table_link(LinkRules& rules) {
    rules.member_readers.push_back({Kind::kTable, read_row_names});
    rules.reference_readers.push_back({Kind::kTable, read_table_references});
    rules.header_parts.push_back({.reads = {.contents = {Kind::kTable}}, .write = write_structs});
}

}  // namespace kiln::pipeline
