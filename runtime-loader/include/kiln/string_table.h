#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/font.h"
#include "kiln/layout/strings.h"
#include "kiln/number.h"
#include "kiln/pack.h"

namespace kiln {

/// One use of a tag, such as `<creature:genitive>`. Its name lies in the table. `layout::TagRecord`
/// explains the other fields.
struct Tag {
    TagId id;
    std::string_view name;
    TagType type = TagType::kText;
    std::uint32_t case_word = layout::kNoWord;
    std::uint32_t counter = layout::kNoTag;
    Alignment alignment = Alignment::kNone;
    bool grouped = true;
    std::uint16_t index = layout::kNoTag;  ///< Its place among the table's tags.
};

/// Plain text, or one tag.
struct Piece {
    PieceKind kind = PieceKind::kText;
    std::string_view text;  ///< At a style's start, this is its value, if it has one.
    Tag tag;
};

/// One wording of a string: for a plural, a gender or a case, or for all of them.
struct Form {
    std::string_view text;  ///< The packed text, which `take_piece` reads.
    std::span<const layout::Condition> conditions;
    std::span<const layout::Shaping> shapings;
};

/// All that a table has for one label.
struct Message {
    layout::Text text;
    layout::DetailRecord details;

    /// Returns the number of forms, which is at least 1.
    std::size_t form_count() const { return details.forms.count > 0 ? details.forms.count : 1; }
};

/// What a table knows of upper case. It is empty unless a typed text is shown so.
struct UpperCaseRules {
    std::span<const layout::CaseRange> ranges;
    std::span<const layout::CaseExpansion> expansions;
    std::span<const char32_t> accented_vowels;
    layout::CaseRules context = layout::CaseRules::kNone;
};

/// A view of one language's strings, after fallback. Games use it through `LanguageBuffer`. It and
/// each text and array that it returns point into the entry, which must outlive them.
///
/// Opening checks only the header, so that a table can be refused before it is in memory. Each
/// lookup checks the bounds of what it reads, and an index out of range gives an empty value.
class StringTable {
public:
    static constexpr Kind kKind = Kind::kStrings;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's header, as `open_entry` does after the checksum. It fails with `kDamaged`,
    /// `kTooNew` or `kMisaligned`.
    static Result<StringTable> open(Bytes entry);

    /// Returns whether `open` would accept a table of `size` bytes that has this header.
    static bool accepts(const layout::StringsHeader& header, std::size_t size);

    /// Returns the table's language.
    LanguageId language() const { return header_.language; }

    /// Returns the number of ids. A string that has both a label and a `gettext_id` counts twice.
    std::size_t string_count() const { return strings_.size(); }

    /// Returns the bytes that hold the longest formatted string, for values within the tags'
    /// limits.
    std::uint32_t format_buffer_size() const { return header_.format_buffer_size; }

    /// Returns the number of glyphs in the longest boxed string, for such values.
    std::uint32_t glyph_buffer_size() const { return header_.glyph_buffer_size; }

    /// Returns a string's packed text. Of several forms it returns the one that is used when no
    /// other applies. It fails with `kNotFound` or `kDamaged`.
    Result<std::string_view> find(LabelId label) const;

    /// Returns all that the table has for a label, or fails with `kNotFound` or `kDamaged`.
    Result<Message> find_message(LabelId label) const;

    /// Returns one of a message's forms.
    Form form(const Message& message, std::size_t index) const;

    /// Removes the first piece from a packed text that is not empty, and returns it. It fails with
    /// `kDamaged` for a tag that is cut short or unknown.
    Result<Piece> take_piece(std::string_view& packed) const;

    /// Returns the number of tags.
    std::size_t tag_count() const { return header_.tags.count; }

    /// Returns a tag by its index.
    Tag tag(std::size_t index) const;

    /// Returns how this use of a tag shows a number, and how it pads a text.
    NumberFormat number_format(const Tag& tag) const;

    /// Returns what this use of a tag has besides its format.
    layout::UseRecord use(const Tag& tag) const;

    /// Returns the pattern of a date, a time or a list. That of any other tag has no forms.
    layout::PatternRecord pattern(const Tag& tag) const;

    /// Returns a pattern's form for one of its cases.
    Form form(const layout::PatternRecord& pattern, std::size_t its_case) const;

    /// Returns the language's rules for upper case.
    UpperCaseRules upper_case() const;

    /// Returns a number as the language writes it, without the spaces of its padding.
    NumberText write_number(const Number& number, const NumberFormat& format) const;

    /// Returns the name of a gender, a case or a choice, by its number from 1.
    std::string_view word(std::uint32_t number) const;

    /// Returns a set of plural rules, by the index in a message's details.
    std::span<const layout::PluralRange> plural_rules(std::size_t index) const;

    /// These return the same set's rules for numbers that show decimals, and for ordinals. A table
    /// whose tags have no use for them may lack them.
    std::span<const layout::PluralRange> fraction_rules(std::size_t index) const;
    std::span<const layout::PluralRange> ordinal_rules(std::size_t index) const;

    /// These return how the language writes numbers. The results lie within this view.
    const layout::NumberStyle& number_style() const { return header_.numbers; }
    const layout::NumberSigns& number_signs() const { return header_.signs; }

    /// Returns a text box, by the index in a message's details.
    layout::BoxRecord box(std::size_t index) const;

    /// Returns the least size to which a box shrinks its text, in percent from 1 to 100.
    int least_percent(std::size_t box) const;

    /// These return the number of text boxes, and the name of one.
    std::size_t box_count() const { return header_.boxes.count; }
    std::string_view box_name(std::size_t index) const;

    /// Returns the index of one of the boxes that a label's message was checked in, or
    /// `layout::kNoBox` if this is none of them.
    std::uint16_t find_box(LabelId label, const Message& message, BoxId box) const;

    /// Returns a font, by the index in a box.
    Font font(std::size_t index) const;

    /// Returns the number of fonts: those of kiln.toml, and then those that styles have resized.
    std::size_t font_count() const { return header_.fonts.count; }

    /// Returns whether any font has distance fields, color glyphs or a variation.
    bool has_font_details() const { return header_.font_details.count > 0; }

    /// Returns the images of all the icons, sorted by tag.
    std::span<const layout::IconRecord> icons() const;

    /// Returns the glyph ops of a shaped form.
    std::span<const std::uint8_t> ops(const layout::Shaping& shaping) const;

    /// Checks every string, which `open` does not. It fails with `kDamaged`.
    [[nodiscard]] Error verify() const;

private:
    Result<std::size_t> index_of(LabelId label) const;
    bool is_valid(const Message& message) const;

    Bytes bytes_;
    layout::StringsHeader header_;
    std::span<const layout::StringRecord> strings_;
    std::span<const std::uint32_t> buckets_;
};

}  // namespace kiln
