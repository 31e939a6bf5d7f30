#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/layout/pack.h"

namespace kiln {

enum class ColumnType : std::uint16_t {
    kId,       ///< The row's own `RowId`.
    kInteger,  ///< It has 32 bits.
    kFloat,
    kBoolean,  ///< One byte.
    kText,     ///< A `TableText`.
    kChoice,   ///< An index into the column's choices, of 32 bits.
    kAsset,    ///< An id, or 0 for an empty cell. So are the next two.
    kLabel,
    kRow,
};

/// A text within a table. `Table::text` returns its UTF-8.
using TableText = layout::Text;

/// Returns the bytes that a field of this type takes in a row.
constexpr std::uint32_t size_of(ColumnType type) {
    switch (type) {
        case ColumnType::kBoolean: return 1;
        case ColumnType::kInteger:
        case ColumnType::kFloat:
        case ColumnType::kChoice: return 4;
        default: return 8;
    }
}

namespace layout {

struct ColumnRecord {
    Text name;
    Array<Text> choices;
    std::uint32_t offset = 0;
    ColumnType type{};
    Kind asset{};
};

struct RowName {
    RowId id;
    Text name;
    std::uint32_t row = 0;
    std::uint32_t reserved = 0;
};

struct TableHeader {
    static constexpr std::size_t kBareSize = 40;

    std::uint64_t columns_hash = 0;  ///< It covers all that the generated struct is made from.
    Array<ColumnRecord> columns;     ///< The id comes first, then by size and by name.
    Array<RowName> names;            ///< Sorted by id.
    Array<std::byte> rows;           ///< In the sheet's order, and aligned to 8.
    std::uint32_t row_size = 0;
    std::uint32_t reserved = 0;
};

static_assert(sizeof(ColumnRecord) == 24 && sizeof(RowName) == 24);

}  // namespace layout
}  // namespace kiln
