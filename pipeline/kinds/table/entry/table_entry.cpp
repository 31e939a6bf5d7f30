#include "pipeline/kinds/table/entry/table_entry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "formats/pack/entry_builder.h"
#include "kiln/table.h"

namespace kiln::pipeline {
namespace {

/// With the largest fields first, a struct has no padding but at its end.
std::vector<std::size_t> order_of_fields(const std::vector<TableColumn>& columns) {
    std::vector<std::size_t> order(columns.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) {
        const TableColumn& it = columns[index];
        return std::tuple(it.type != ColumnType::kId, 8 - size_of(it.type), it.name);
    });
    return order;
}

void append_field(ColumnType type, const TableValue& value, formats::EntryBuilder& builder,
                  Buffer& rows) {
    const auto text = [&]() -> const std::string& { return std::get<std::string>(value); };
    const auto number = [&] { return std::get<double>(value); };
    switch (type) {
        case ColumnType::kChoice:
        case ColumnType::kInteger: append_value(rows, static_cast<std::int32_t>(number())); break;
        case ColumnType::kFloat: append_value(rows, static_cast<float>(number())); break;
        case ColumnType::kBoolean: append_value(rows, number() != 0); break;
        case ColumnType::kText: append_value(rows, builder.add(text())); break;
        default: append_value(rows, text().empty() ? 0 : hash_name(text()));
    }
}

void add_columns(const TableData& table, const std::vector<std::size_t>& order,
                 formats::EntryBuilder& builder, layout::TableHeader& header) {
    std::vector<layout::ColumnRecord> records;
    std::string description;
    for (const std::size_t index : order) {
        const TableColumn& column = table.columns[index];
        std::vector<TableText> choices;
        for (const std::string& choice : column.choices) {
            choices.push_back(builder.add(choice));
        }
        records.push_back({builder.add(column.name), builder.add(choices), header.row_size,
                           column.type, column.asset});
        header.row_size += size_of(column.type);
        description += fmt::format("{} {} {} {}\n", column.name, static_cast<int>(column.type),
                                   static_cast<int>(column.asset), fmt::join(column.choices, ","));
    }
    header.row_size = (header.row_size + 7) / 8 * 8;
    header.columns = builder.add(records);
    header.columns_hash = hash_name(description);
}

}  // namespace

formats::OwnedEntry table_entry(std::string name, const TableData& table) {
    auto builder = formats::EntryBuilder::with_header<layout::TableHeader>();
    layout::TableHeader header;
    const std::vector<std::size_t> order = order_of_fields(table.columns);
    add_columns(table, order, builder, header);

    Buffer rows;
    std::vector<layout::RowName> names;
    for (const std::vector<TableValue>& row : table.rows) {
        for (const std::size_t index : order) {
            append_field(table.columns[index].type, row[index], builder, rows);
        }
        const auto& id = std::get<std::string>(row[order[0]]);
        names.push_back({RowId(id), builder.add(id), static_cast<std::uint32_t>(names.size())});
        rows.resize(names.size() * header.row_size);
    }
    std::ranges::sort(names, {}, [](const layout::RowName& it) { return it.id.value; });
    header.names = builder.add(names);
    header.rows = builder.add(rows, alignof(RowId));
    return builder.finish<Table>(std::move(name), header);
}

}  // namespace kiln::pipeline
