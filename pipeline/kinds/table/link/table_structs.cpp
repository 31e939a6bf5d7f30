#include "pipeline/kinds/table/link/table_structs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "kiln/table.h"
#include "pipeline/names/identifiers.h"

namespace kiln::pipeline {
namespace {

using Identifiers = std::map<std::uint64_t, std::string>;

/// Returns the name of each choice column's enum, by the column's offset. The columns `a_1` and
/// `a1` must not get the same name.
Identifiers choice_types(const Table& table) {
    std::vector<NamedId> fields;
    for (const layout::ColumnRecord& column : table.columns()) {
        if (column.type == ColumnType::kChoice) {
            fields.push_back({table.text(column.name), column.offset});
        }
    }
    Identifiers types;
    for (const auto& [identifier, offset] : make_constants(fields)) {
        types[offset] = "ChoiceOf" + identifier.substr(1);
    }
    return types;
}

/// Returns the words from which a table's struct gets its name. They must give an identifier that
/// starts with a letter.
std::string struct_title(std::string_view name) {
    constexpr std::string_view kFolder = "tables/";
    name.remove_prefix(name.starts_with(kFolder) ? kFolder.size() : 0);
    const std::string constant = make_constants({{name}})[0].identifier;
    const bool starts_with_letter = constant.size() > 1 && std::isalpha(constant[1]) != 0;
    return fmt::format("{}{}", starts_with_letter ? "" : "table ", name);
}

std::string type_of(const layout::ColumnRecord& column, const Identifiers& choices) {
    switch (column.type) {
        case ColumnType::kInteger: return "std::int32_t";
        case ColumnType::kFloat: return "float";
        case ColumnType::kBoolean: return "bool";
        case ColumnType::kText: return "kiln::TableText";
        case ColumnType::kChoice: return choices.at(column.offset);
        case ColumnType::kAsset: return fmt::format("kiln::{}", id_type_name(column.asset));
        case ColumnType::kLabel: return "kiln::LabelId";
        default: return "kiln::RowId";
    }
}

/// Returns a constant for each choice of a column, in their order. Its id is its index.
std::vector<Constant> choice_constants(const Table& table, const layout::ColumnRecord& column) {
    std::vector<NamedId> choices;
    for (const TableText choice : table.choices(column)) {
        choices.push_back({table.text(choice), choices.size()});
    }
    std::vector<Constant> constants = make_constants(choices);
    std::ranges::sort(constants, {}, &Constant::id);
    return constants;
}

std::string enum_of(const Table& table, const layout::ColumnRecord& column,
                    const std::string& name) {
    std::vector<std::string> names;
    std::ranges::transform(choice_constants(table, column), std::back_inserter(names),
                           &Constant::identifier);
    return fmt::format("    enum class {} : std::uint32_t {{ {} }};\n", name,
                       fmt::join(names, ", "));
}

std::string struct_of(const Table& table, const std::string& name, std::uint64_t id) {
    const Identifiers choices = choice_types(table);
    std::string enums;
    std::string fields;
    for (const layout::ColumnRecord& column : table.columns()) {
        if (column.type == ColumnType::kChoice) {
            enums += enum_of(table, column, choices.at(column.offset));
        }
        fields += fmt::format("    {} {};\n", type_of(column, choices), table.text(column.name));
    }
    return fmt::format(R"(
struct {} {{
    static constexpr kiln::TableId kTable{{0x{:016x}U}};
    static constexpr std::uint64_t kColumnsHash = 0x{:016x}U;
{}
{}}};
)",
                       name, id, table.columns_hash(), enums, fields);
}

std::vector<Constant> row_constants(const Table& table) {
    std::vector<NamedId> rows;
    for (const layout::RowName& row : table.names()) {
        rows.push_back({table.text(row.name), row.id.value});
    }
    return make_constants(rows);
}

std::string row_ids_of(const std::vector<Constant>& rows, const std::string& name) {
    std::string text = fmt::format("\nstruct {} {{\n", name);
    for (const auto& [identifier, id] : rows) {
        text += fmt::format("    static constexpr kiln::RowId {}{{0x{:016x}U}};\n", identifier, id);
    }
    return text + "};\n";
}

std::string macros_of(const Table& table, const std::vector<Constant>& rows,
                      const std::string& name, std::uint64_t id) {
    std::string text = fmt::format("#define assets_table_{}_kTable 0x{:016x}ULL\n", name, id);
    const Identifiers types = choice_types(table);
    for (const layout::ColumnRecord& column : table.columns()) {
        if (column.type != ColumnType::kChoice) {
            continue;
        }
        for (const auto& [identifier, index] : choice_constants(table, column)) {
            text += fmt::format("#define assets_table_{}_{}_{} {}\n", name, types.at(column.offset),
                                identifier, index);
        }
    }
    for (const auto& [identifier, row] : rows) {
        text += fmt::format("#define assets_row_{}_{} 0x{:016x}ULL\n", name, identifier, row);
    }
    return text;
}

}  // namespace

TableDeclarations table_structs(const std::vector<Entry>& tables) {
    Identifiers titles;
    std::vector<NamedId> names;
    std::map<std::uint64_t, Table> by_id;
    for (const Entry& entry : tables) {
        titles[entry.id] = struct_title(entry.name);
        names.push_back({titles[entry.id], entry.id});
        by_id[entry.id] = *Table::open(entry.bytes);
    }
    std::string structs;
    std::string rows;
    std::string macros;
    for (const auto& [constant, id] : make_constants(names)) {
        const std::string name = constant.substr(1);
        structs += struct_of(by_id[id], name, id);
        const std::vector<Constant> row_ids = row_constants(by_id[id]);
        rows += row_ids_of(row_ids, name);
        macros += macros_of(by_id[id], row_ids, name, id);
    }
    const std::string cpp = fmt::format(
        "\nnamespace table {{{}}}  // namespace table\n\nnamespace row {{{}}}  // namespace row\n",
        structs.empty() ? "\n" : structs, rows.empty() ? "\n" : rows);
    return {cpp, macros};
}

}  // namespace kiln::pipeline
