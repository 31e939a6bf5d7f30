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
    KilnText name;  ///< As the C++ struct spells it: "hit_points" for the heading "Hit points".
    uint32_t type;  ///< Such as `KILN_COLUMN_FLOAT`.
} KilnColumn;

typedef struct KilnCell {
    double number;  ///< Of an integer, a float or a truth value, or a choice's index.
    KilnText text;  ///< Of a text or a choice.
    KilnId id;      ///< Of the row itself, an asset, a label or another row. 0 for an empty cell.
} KilnCell;

KilnError kiln_table_open(KilnEntry entry, KilnTable* table);
KilnColumn kiln_table_column(const KilnTable* table, size_t column);

/// After an error the index is out of range.
KilnError kiln_table_find_column(const KilnTable* table, const char* name, size_t* column);
KilnError kiln_table_find_row(const KilnTable* table, KilnId id, size_t* row);

/// Rows are in the sheet's order.
KilnCell kiln_table_cell(const KilnTable* table, size_t row, size_t column);

#ifdef __cplusplus
}
#endif
