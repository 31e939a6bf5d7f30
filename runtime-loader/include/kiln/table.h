#pragma once

#include <span>
#include <string_view>

#include "kiln/layout/table.h"
#include "kiln/pack.h"

namespace kiln {

/// A view of a designer's table. A game reads it through `TableRows`, and a tool through its
/// columns. It and each text and array that it returns point into the pack, which must outlive
/// them.
class Table {
public:
    static constexpr Kind kKind = Kind::kTable;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Table> open(Bytes entry);

    /// Returns the number of rows.
    std::size_t row_count() const { return names().size(); }

    /// Returns the bytes that one row takes.
    std::size_t row_size() const { return header_.row_size; }

    /// Returns all the rows, in the sheet's order.
    Bytes row_bytes() const;

    /// Returns each row's id, name and index, sorted by id.
    std::span<const layout::RowName> names() const;

    /// Returns a row's index, or fails with `kNotFound`.
    Result<std::size_t> index_of(RowId id) const;

    /// Returns a hash of the columns, which changes whenever the generated struct does.
    std::uint64_t columns_hash() const { return header_.columns_hash; }

    /// Returns the columns, in the order of the generated struct's fields.
    std::span<const layout::ColumnRecord> columns() const;

    /// Returns the words of a choice column, or none for another column.
    std::span<const TableText> choices(const layout::ColumnRecord& column) const;

    /// Returns the UTF-8 of a text in this table, or an empty one if it is out of bounds.
    std::string_view text(TableText text) const;

private:
    bool booleans_are_valid() const;

    Bytes bytes_;
    layout::TableHeader header_;
};

/// A view of a table as an array of its struct from the generated header, in the sheet's order. The
/// rows lie in the pack, which must outlive the view.
template <class Struct>
class TableRows : public std::span<const Struct> {
public:
    /// Opens the struct's table. It fails as `packs.get` does, and with `kOtherColumns` if a column
    /// has been added, removed or changed since the game was compiled.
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

    /// Makes a view without rows.
    TableRows() = default;

    /// Returns a copy of a row, or fails with `kNotFound`.
    Result<Struct> find(RowId id) const {
        const Result<std::size_t> index = table_.index_of(id);
        return index ? Result((*this)[*index]) : index.error();
    }

    /// Returns the UTF-8 of a row's text field, in the pack's memory.
    std::string_view text(TableText text) const { return table_.text(text); }

private:
    explicit TableRows(const Table& table)
        : std::span<const Struct>(reinterpret_cast<const Struct*>(table.row_bytes().data()),
                                  table.row_count()),
          table_(table) {}

    Table table_;
};

}  // namespace kiln
