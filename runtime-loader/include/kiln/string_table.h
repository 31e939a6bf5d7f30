#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/layout/strings.h"
#include "kiln/pack.h"

namespace kiln {

struct Tag {
    TagId id;
    std::string_view name;
    TagType type = TagType::kText;
};

/// Plain text, or one tag.
struct Piece {
    PieceKind kind = PieceKind::kText;
    std::string_view text;
    Tag tag;
};

/// One language's strings, after fallback. Games use it through `LanguageBuffer`.
///
/// Opening checks only the header, so that a table can be judged before it is in memory. Each
/// look-up checks the bounds of what it reads.
class StringTable {
public:
    static constexpr Kind kKind = Kind::kStrings;
    static constexpr std::uint16_t kVersion = 1;

    static Result<StringTable> open(Bytes entry);

    /// Whether `open` would accept a table of `size` bytes that starts with this header.
    static bool accepts(const layout::StringsHeader& header, std::size_t size);

    LanguageId language() const { return header_.language; }
    std::size_t string_count() const { return strings_.size(); }

    /// Holds the longest formatted string and its terminator, for values within the tags' limits.
    std::uint32_t format_buffer_size() const { return header_.format_buffer_size; }

    std::size_t tag_count() const { return tags_.size(); }
    Tag tag(std::size_t index) const;

    /// A string in its packed form, to be read with `take_piece`.
    Result<std::string_view> find(LabelId label) const;

    /// Removes the first piece from a packed string that is not empty.
    Result<Piece> take_piece(std::string_view& packed) const;

    /// Reads every string, which `open` does not.
    [[nodiscard]] Error verify() const;

private:
    Bytes bytes_;
    layout::StringsHeader header_;
    std::span<const layout::StringRecord> strings_;
    std::span<const std::uint32_t> buckets_;
    std::span<const layout::TagRecord> tags_;
};

}  // namespace kiln
