#include "kiln/c/table.h"

#include "bridge.h"
#include "kiln/table.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_COLUMN_ROW, ColumnType::kRow));

namespace {

template <class T>
T value_at(const std::byte* place) {
    T value{};
    std::memcpy(static_cast<void*>(&value), place, sizeof(T));
    return value;
}

KilnCell choice_cell(const Table& table, const layout::ColumnRecord& column, uint32_t index) {
    const std::span<const TableText> choices = table.choices(column);
    const TableText choice = index < choices.size() ? choices[index] : TableText();
    return {.number = static_cast<double>(index), .text = to_c(table.text(choice))};
}

}  // namespace

KilnError kiln_table_open(KilnEntry entry, KilnTable* table) {
    const Result<Table> view = open_view<Table>(entry);
    *table = holding(KilnTable{view->row_count(), view->columns().size()}, *view);
    return to_c(view.error());
}

KilnColumn kiln_table_column(const KilnTable* table, size_t column) {
    const auto view = held<Table>(table);
    if (column >= view.columns().size()) {
        return {};
    }
    const layout::ColumnRecord& record = view.columns()[column];
    return {to_c(view.text(record.name)), static_cast<uint32_t>(record.type)};
}

KilnError kiln_table_find_column(const KilnTable* table, const char* name, size_t* column) {
    const auto view = held<Table>(table);
    for (*column = 0; *column < view.columns().size(); ++*column) {
        if (hash_name(view.text(view.columns()[*column].name)) == hash_name(name)) {
            return KILN_OK;
        }
    }
    return KILN_NOT_FOUND;
}

KilnError kiln_table_find_row(const KilnTable* table, KilnId id, size_t* row) {
    const Result<std::size_t> index = held<Table>(table).index_of(RowId(id));
    *row = index ? *index : table->row_count;
    return to_c(index.error());
}

KilnCell kiln_table_cell(const KilnTable* table, size_t row, size_t column) {
    const auto view = held<Table>(table);
    if (row >= view.row_count() || column >= view.columns().size()) {
        return {};
    }
    const layout::ColumnRecord& record = view.columns()[column];
    const std::byte* place = view.row_bytes().data() + row * view.row_size() + record.offset;
    switch (record.type) {
        case ColumnType::kInteger: return {.number = static_cast<double>(value_at<int32_t>(place))};
        case ColumnType::kFloat: return {.number = value_at<float>(place)};
        case ColumnType::kBoolean: return {.number = static_cast<double>(*place)};
        case ColumnType::kText: return {.text = to_c(view.text(value_at<TableText>(place)))};
        case ColumnType::kChoice: return choice_cell(view, record, value_at<uint32_t>(place));
        default: return {.id = value_at<KilnId>(place)};
    }
}
