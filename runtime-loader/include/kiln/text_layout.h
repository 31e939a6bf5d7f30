// Lays a string out in its box. The build's fit check runs this same code.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/format.h"

namespace kiln {

/// Lengths are in pixels, from the box's top left corner, with y running down.
struct PlacedGlyph {
    /// The glyph's origin. Its picture goes to `x + image.left`, `y + image.top`.
    float x = 0;
    float y = 0;
    float advance = 0;
    GlyphImage image;

    /// Where its cluster starts in the text that `format` gives, and so in `find_styles`' spans.
    std::uint32_t offset = 0;

    /// The innermost style around it, or zero, and the alignment that any of them sets.
    TagId style;
    Alignment alignment = Alignment::kNone;

    GlyphRole role = GlyphRole::kPlain;
    std::uint8_t level = 0;  ///< Odd for right to left.
    bool may_start_line = false;
    std::uint32_t line = 0;
};

/// The bytes of the formatted text on one line, without the spaces at its end.
struct TextLine {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    float left = 0;
    float width = 0;
    bool hyphenated = false;  ///< It ends at a soft hyphen, which shows.
};

/// Part of a typed value, in one face and one direction.
struct ShapingRequest {
    std::string_view text;
    std::string_view face;  ///< The file or the family, as kiln.toml gives it.
    float size = 0;         ///< Pixels per em.
    bool right_to_left = false;
};

/// As HarfBuzz gives it, in pixels: y runs up.
struct ShapedGlyph {
    std::uint32_t id = 0;
    std::uint32_t cluster = 0;  ///< A byte's offset in the request's text.
    float advance = 0;
    float x_offset = 0;
    float y_offset = 0;
};

/// The game's own shaping, for what a player types in Arabic, Devanagari, Thai and the like.
struct Shaper {
    /// Writes as many glyphs as fit, from left to right, and tells how many it wrote.
    std::size_t (*shape)(void* context, const ShapingRequest& request,
                         std::span<ShapedGlyph> glyphs) = nullptr;
    void* context = nullptr;
};

struct LayoutOptions {
    /// These two replace those of the string's box.
    float width = 0;
    Alignment alignment = Alignment::kNone;

    Shaper shaper;

    /// Gets as many of the lines as fit.
    std::span<TextLine> lines;
};

struct [[nodiscard]] TextLayout {
    /// In the caller's array: line by line, from left to right. Spaces within a line are there.
    std::span<const PlacedGlyph> glyphs;

    std::size_t line_count = 0;
    float line_height = 0;
    float widest_line = 0;

    /// The widest word that was wider than the box, and so was split. 0 if none was.
    float widest_split_word = 0;

    float box_width = 0;
    std::size_t box_lines = 0;

    /// The size of array that all of it needs, and which of the string's forms this is.
    std::size_t needed = 0;
    std::size_t form = 0;

    /// As for `format`, or `kNoBox`. After `kGlyphMissing` a value shows the font's empty box, and
    /// after `kNeedsShaper` its letters are unjoined.
    Error error = Error::kNone;

    bool fits() const { return line_count <= box_lines && widest_split_word == 0; }
};

/// Fills lines greedily. Lines past the box's last are laid out all the same. A line break at the
/// very end of a text starts no line.
TextLayout lay_out(const StringTable& table, LabelId label, std::span<PlacedGlyph> glyphs,
                   Arguments arguments = {}, const LayoutOptions& options = {});

}  // namespace kiln
