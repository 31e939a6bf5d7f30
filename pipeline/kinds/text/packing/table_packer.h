#pragma once

#include <map>
#include <string>
#include <tuple>

#include "pipeline/kinds/text/catalog/catalog.h"
#include "pipeline/kinds/text/entry/strings_entry.h"

namespace kiln::pipeline {

/// Gives tags and words their places in a table as they are met.
class TableIndex {
public:
    TableIndex(const TagRules& rules, PackedStrings& table) : rules_(rules), table_(table) {}

    /// These return a tag's index in the table. They throw `FormatError` once there are too many
    /// tags.
    std::uint16_t tag(const Segment& segment);
    std::uint16_t tag(const std::string& name, TagType type) {
        return tag({.value = name, .type = type});
    }

    /// Returns a word's number in the table.
    std::uint32_t word(const std::string& name);

private:
    const TagRules& rules_;
    PackedStrings& table_;
    std::map<std::tuple<std::string, TagType, std::string, std::uint16_t>, std::uint16_t> tags_;
    std::map<std::string, std::uint32_t> words_;
};

/// Fills in a table's strings, in the catalog's order, its plural rules, and the size that holds
/// the longest formatted string. The table must have its number style.
void pack_strings(const Catalog& catalog, const TagRules& rules, TableIndex& index,
                  PackedStrings& table);

/// Returns the most bytes that a number tag's value takes.
std::size_t longest_number(const TagRule& rule, const layout::NumberStyle& style);

}  // namespace kiln::pipeline
