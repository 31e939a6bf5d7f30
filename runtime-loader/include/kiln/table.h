#pragma once

#include <span>
#include <string_view>

#include "kiln/layout/table.h"
#include "kiln/pack.h"

namespace kiln {

/// A designer's table. A game reads it through `TableRows`, and a tool through its columns.
class Table {
public:
    static constexpr Kind kKind = Kind::kTable;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Table> open(Bytes entry);

    std::size_t row_count() const { return names().size(); }
    std::size_t row_size() const { return header_.row_size; }
    Bytes row_bytes() const;
    std::span<const layout::RowName> names() const;
    Result<std::size_t> index_of(RowId id) const;

    std::uint64_t columns_hash() const { return header_.columns_hash; }
    std::span<const layout::ColumnRecord> columns() const;
    std::span<const TableText> choices(const layout::ColumnRecord& column) const;

    std::string_view text(TableText text) const;

private:
    bool booleans_are_sound() const;

    Bytes bytes_;
    layout::TableHeader header_;
};

/// A table as an array of its struct from the generated header, in the sheet's order.
template <class Struct>
class TableRows : public std::span<const Struct> {
public:
    /// `kOtherColumns` if a column has come, gone or changed its type since the game was compiled.
    template <class Packs>
    static Result<TableRows> open(const Packs& packs) {
        const Result<Table> table = packs.get(Struct::kTable);
        if (!table) {
            return table.error();
        }
        if (table->columns_hash() != Struct::kColumnsHash || table->row_size() != sizeof(Struct)) {
            return Error::kOtherColumns;
        }
        return TableRows(*table);
    }

    TableRows() = default;

    Result<Struct> find(RowId id) const {
        const Result<std::size_t> index = table_.index_of(id);
        return index ? Result((*this)[*index]) : index.error();
    }

    std::string_view text(TableText text) const { return table_.text(text); }

private:
    explicit TableRows(const Table& table)
        : std::span<const Struct>(reinterpret_cast<const Struct*>(table.row_bytes().data()),
                                  table.row_count()),
          table_(table) {}

    Table table_;
};

}  // namespace kiln
