#include "pipeline/kinds/table/link/link.h"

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

void write_structs(const LinkView& view, Header& header) {
    std::vector<Entry> tables;
    for (const LinkItem* table : view.items_of(Kind::kTable)) {
        tables.push_back(view.content_of(*table));
    }
    header.include("kiln/layout/table.h");
    header.add_cpp(table_structs(tables));
}

}  // namespace

void table_link(LinkRules& rules) {
    rules.member_readers.push_back({Kind::kTable, read_row_names});
    rules.header_parts.push_back({.reads = {.contents = {Kind::kTable}}, .write = write_structs});
}

}  // namespace kiln::pipeline
