#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/pack/strings_entry.h"
#include "pipeline/text/rows.h"
#include "pipeline/text/tag_check.h"

namespace kiln::pipeline {

/// Collects a language's checked texts, and works out how long they can get.
class TablePacker {
public:
    explicit TablePacker(const TagRules& rules) : rules_(rules) {}

    void add(const Row& source, const Markup& text, const TagTypes& tags);
    formats::PackedStrings finish();

private:
    /// How long one string can get, but for the strings that it inserts.
    struct Length {
        std::string_view label;
        std::size_t own = 0;
        std::vector<const TagRule*> inserts;
    };

    std::uint16_t index_of(const std::string& name, TagType type);
    std::size_t longest_insert(const TagRule& rule) const;

    const TagRules& rules_;
    formats::PackedStrings table_;
    std::map<std::pair<std::string, TagType>, std::uint16_t> tag_indices_;
    std::vector<Length> lengths_;
};

}  // namespace kiln::pipeline
