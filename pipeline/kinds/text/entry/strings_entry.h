#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/strings.h"
#include "kiln/number.h"
#include "pipeline/kinds/text/entry/font_entry.h"

namespace kiln::pipeline {

struct PackedTag {
    std::string name;
    TagType type = TagType::kText;
    std::uint32_t case_word = layout::kNoWord;
    std::uint32_t counter = layout::kNoTag;
    Alignment alignment = Alignment::kNone;
    NumberFormat format;
    layout::UseRecord use;
};

struct PackedRules {
    std::vector<layout::PluralRange> fractions;
    std::vector<layout::PluralRange> ordinals;
};

struct PackedShaping {
    std::uint32_t font = 0;
    std::uint32_t name = 0;
    GlyphOps ops;
};

struct PackedForm {
    std::string text;
    std::vector<layout::Condition> conditions;
    std::vector<PackedShaping> shapings;
};

struct PackedString {
    LabelId label;
    std::vector<PackedForm> forms;  ///< At least one.
    layout::DetailRecord details;   ///< Without its forms.
    LabelId alias;                  ///< A second id that finds the string, unless this is 0.
    std::vector<std::uint16_t> further_boxes{};  ///< Those besides the one in its details.
};

struct PackedPattern {
    layout::PatternRecord record;  ///< Without its arrays.
    std::vector<PackedForm> forms;
    std::vector<std::uint8_t> form_of_case;
};

/// Each list is sorted.
struct PackedUpperCase {
    std::vector<layout::CaseRange> ranges;
    std::vector<layout::CaseExpansion> expansions;
    std::vector<char32_t> accented_vowels;
    layout::CaseRules rules = layout::CaseRules::kNone;
};

struct PackedBox {
    std::string name;
    layout::BoxRecord record;        ///< Without its name.
    std::uint8_t least_percent = 0;  ///< 0 if its text never shrinks.
};

struct PackedStrings {
    std::vector<PackedTag> tags;
    std::vector<PackedString> strings;  ///< With distinct labels.
    std::vector<std::string> words;     ///< The first is word 1.
    std::vector<std::vector<layout::PluralRange>> plural_rules;
    layout::NumberStyle numbers;
    std::vector<PackedFont> fonts;
    std::vector<PackedBox> boxes;
    std::uint32_t format_buffer_size = 0;
    std::uint32_t glyph_buffer_size = 0;

    /// These are stored only if a tag or a condition is of a kind that needs them.
    std::vector<PackedRules> more_rules;  ///< For `plural_rules`.
    layout::NumberSigns signs;

    std::vector<layout::IconRecord> icons;  ///< Sorted by tag.
    bool has_rich_text = false;

    /// These are empty unless a tag needs them.
    std::vector<PackedPattern> patterns;
    std::optional<layout::PercentStyle> percent_style;
    std::optional<PackedUpperCase> upper_case;

    /// Returns a number as the loader will write it.
    NumberText write_number(const Number& number, const NumberFormat& format) const {
        return {numbers, signs, number, format, percent_style.value_or(kPlainPercent)};
    }
};

/// Appends a tag, by its index in `PackedStrings::tags`, to the text of a form.
void append_tag(std::string& text, PieceKind kind, std::uint16_t tag);

/// Appends the start of a style that has a value, of which it keeps at most 65,535 bytes.
void append_style(std::string& text, std::uint16_t tag, std::string_view value);

formats::OwnedEntry strings_entry(std::string language, const PackedStrings& table);

struct PackedLabel {
    LabelId id;
    std::string_view name;
};

formats::OwnedEntry labels_entry(const std::vector<PackedLabel>& labels);

}  // namespace kiln::pipeline
