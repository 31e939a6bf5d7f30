// A designer's table, read cell by cell. Look the columns up once, by name.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KILN_COLUMN_ID,
    KILN_COLUMN_INTEGER,
    KILN_COLUMN_FLOAT,
    KILN_COLUMN_BOOLEAN,
    KILN_COLUMN_TEXT,
    KILN_COLUMN_CHOICE,
    KILN_COLUMN_ASSET,
    KILN_COLUMN_LABEL,
    KILN_COLUMN_ROW,
};

typedef struct KilnTable {
    size_t row_count, column_count;
    uint64_t opaque[10];
} KilnTable;

typedef struct KilnColumn {
    KilnText name;  ///< The C++ field's name: "hit_points" for the heading "Hit points".
    uint32_t type;  ///< Such as `KILN_COLUMN_FLOAT`.
} KilnColumn;

typedef struct KilnCell {
    double number;  ///< An integer, a float, a boolean or a choice's index.
    KilnText text;  ///< A text, or a choice's word.
    KilnId id;      ///< The id of a row, an asset or a label, or 0 for an empty cell.
} KilnCell;

/// Verifies an entry and fills the caller's `table`, which points into the pack. It fails as
/// `KilnEntry` describes.
KilnError kiln_table_open(KilnEntry entry, KilnTable* table);

/// Returns a column, or an empty one for an index out of range. Its name lies in the pack.
KilnColumn kiln_table_column(const KilnTable* table, size_t column);

/// Sets `column` to the index of the column with this name. It fails with `KILN_NOT_FOUND`, and the
/// index is then out of range.
KilnError kiln_table_find_column(const KilnTable* table, const char* name, size_t* column);

/// Sets `row` to the index of the row with this id. It fails with `KILN_NOT_FOUND`, and the index
/// is then out of range.
KilnError kiln_table_find_row(const KilnTable* table, KilnId id, size_t* row);

/// Returns a cell, or an empty one for an index out of range. Rows are in the sheet's order, and
/// the text lies in the pack.
KilnCell kiln_table_cell(const KilnTable* table, size_t row, size_t column);

#ifdef __cplusplus
}
#endif
