#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/strings.h"

namespace kiln::formats {

struct PackedTag {
    std::string name;
    TagType type = TagType::kText;
};

struct PackedString {
    LabelId label;
    std::string text;
};

struct PackedStrings {
    std::vector<PackedTag> tags;
    std::vector<PackedString> strings;  ///< With distinct labels.
    std::uint32_t format_buffer_size = 0;
};

/// Appends a tag, by its index in `PackedStrings::tags`, to the text of a `PackedString`.
void append_tag(std::string& text, PieceKind kind, std::uint16_t tag);

OwnedEntry strings_entry(std::string language, const PackedStrings& table);

/// Each `text` is the label's own name.
OwnedEntry labels_entry(const std::vector<PackedString>& labels);

}  // namespace kiln::formats
