#include "kiln/table.h"

#include <algorithm>

#include "kiln/layout/header.h"

namespace kiln {

Result<Table> Table::open(Bytes entry) {
    const auto header = layout::read_header<layout::TableHeader>(entry);
    if (!header) {
        return header.error();
    }
    Table table;
    table.bytes_ = entry;
    table.header_ = *header;
    const auto is_within_row = [&](const layout::ColumnRecord& it) {
        return std::uint64_t{it.offset} + size_of(it.type) <= header->row_size;
    };
    const auto has_row = [&](const layout::RowName& it) { return it.row < header->names.count; };
    const bool is_valid =
        all_fit(entry, header->columns, header->names, header->rows) &&
        header->rows.offset % alignof(RowId) == 0 &&
        header->rows.count == std::uint64_t{header->names.count} * header->row_size &&
        std::ranges::all_of(table.columns(), is_within_row) &&
        std::ranges::all_of(table.names(), has_row) && table.booleans_are_valid();
    return is_valid ? Result(table) : Error::kDamaged;
}

/// A game reads these cells as `bool`, for which any other byte is undefined.
bool Table::booleans_are_valid() const {
    const Bytes rows = row_bytes();
    for (const layout::ColumnRecord& column : columns()) {
        if (column.type != ColumnType::kBoolean) {
            continue;
        }
        for (std::size_t at = column.offset; at < rows.size(); at += row_size()) {
            if (rows[at] > std::byte{1}) {
                return false;
            }
        }
    }
    return true;
}

Bytes Table::row_bytes() const { return view(bytes_, header_.rows); }

std::span<const layout::RowName> Table::names() const { return view(bytes_, header_.names); }

Result<std::size_t> Table::index_of(RowId id) const {
    const std::span<const layout::RowName> all = names();
    const auto found = std::ranges::lower_bound(
        all, id.value, {}, [](const layout::RowName& it) { return it.id.value; });
    if (found == all.end() || found->id != id) {
        return Error::kNotFound;
    }
    return found->row;
}

std::span<const layout::ColumnRecord> Table::columns() const {
    return view(bytes_, header_.columns);
}

std::span<const TableText> Table::choices(const layout::ColumnRecord& column) const {
    return view(bytes_, column.choices);
}

std::string_view Table::text(TableText text) const { return view_text(bytes_, text); }

}  // namespace kiln
