#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/font.h"
#include "kiln/layout/strings.h"
#include "kiln/pack.h"

namespace kiln {

struct Tag {
    TagId id;
    std::string_view name;
    TagType type = TagType::kText;
    std::uint32_t case_word = layout::kNoWord;
    std::uint32_t counter = layout::kNoTag;
    Alignment alignment = Alignment::kNone;
    bool grouped = true;
};

/// Plain text, or one tag.
struct Piece {
    PieceKind kind = PieceKind::kText;
    std::string_view text;
    Tag tag;
};

/// One wording of a string: for a plural, a gender or a case, or for all of them.
struct Form {
    std::string_view text;  ///< Packed, to be read with `take_piece`.
    std::span<const layout::Condition> conditions;
    std::span<const layout::Shaping> shapings;
};

/// All that a table has for one label.
struct Message {
    layout::Text text;
    layout::DetailRecord details;

    std::size_t form_count() const { return details.forms.count > 0 ? details.forms.count : 1; }
};

/// One language's strings, after fallback. Games use it through `LanguageBuffer`.
///
/// Opening checks only the header, so that a table can be judged before it is in memory. Each
/// look-up checks the bounds of what it reads, and a bad index gives an empty answer.
class StringTable {
public:
    static constexpr Kind kKind = Kind::kStrings;
    static constexpr std::uint16_t kVersion = 1;

    static Result<StringTable> open(Bytes entry);

    /// Whether `open` would accept a table of `size` bytes that starts with this header.
    static bool accepts(const layout::StringsHeader& header, std::size_t size);

    LanguageId language() const { return header_.language; }
    std::size_t string_count() const { return strings_.size(); }

    /// These hold the longest string, formatted or laid out, for values within the tags' limits.
    std::uint32_t format_buffer_size() const { return header_.format_buffer_size; }
    std::uint32_t glyph_buffer_size() const { return header_.glyph_buffer_size; }

    /// A string's packed text. Of several forms it is the one that serves when no other does.
    Result<std::string_view> find(LabelId label) const;

    Result<Message> find_message(LabelId label) const;
    Form form(const Message& message, std::size_t index) const;

    /// Removes the first piece from a packed text that is not empty.
    Result<Piece> take_piece(std::string_view& packed) const;

    std::size_t tag_count() const { return header_.tags.count; }
    Tag tag(std::size_t index) const;

    /// The name of a gender or a case.
    std::string_view word(std::uint32_t number) const;
    std::span<const layout::PluralRange> plural_rules(std::size_t index) const;
    const layout::NumberStyle& number_style() const { return header_.numbers; }

    layout::BoxRecord box(std::size_t index) const;
    Font font(std::size_t index) const;
    std::span<const std::uint8_t> steps(const layout::Shaping& shaping) const;

    /// Reads every string, which `open` does not.
    [[nodiscard]] Error verify() const;

private:
    Result<std::size_t> index_of(LabelId label) const;
    bool is_sound(const Message& message) const;

    Bytes bytes_;
    layout::StringsHeader header_;
    std::span<const layout::StringRecord> strings_;
    std::span<const std::uint32_t> buckets_;
};

}  // namespace kiln
