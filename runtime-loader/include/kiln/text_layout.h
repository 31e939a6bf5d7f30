// Lays a string out in its box. The build's fit check runs this same code.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/format.h"

namespace kiln {

/// Stands for the index of an icon where there is none.
inline constexpr std::uint16_t kNoIcon = 0xffff;

/// Lengths are in pixels, from the box's top left corner, with y running down.
struct PlacedGlyph {
    /// The glyph's origin. Its image goes to `x + image.left * scale`, `y + image.top * scale`.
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
    std::uint8_t level = 0;  ///< The bidi level, which is odd for right to left.
    bool may_start_line = false;
    std::uint32_t line = 0;

    /// What its image's place and size are multiplied by. A font that a style has resized has
    /// images of its own, so that leaves this at 1. A distance field is scaled to its font's size.
    float scale = 1;

    /// The index of its innermost style among those of `find_styles`, or `kNoSpan`. Each span has
    /// the index of the next one out.
    std::uint32_t span = kNoSpan;

    /// The index of its font in the table; see `font_of`.
    std::uint16_t font = 0;

    /// An icon has no image in the atlas. Draw what `icon_of` gives for it.
    std::uint16_t icon = kNoIcon;

    /// Whether its image is in `Atlas::colors`, and so takes no color from the game.
    bool is_color = false;

    /// 0 unless its image is a distance field. A pixel of the value `v` then lies
    /// `(v - 128) / 128 * spread * scale` pixels inside the glyph's edge.
    std::uint8_t spread = 0;

    /// Returns whether it is an icon.
    bool is_icon() const { return icon != kNoIcon; }
};

/// The bytes of the formatted text on one line, without the spaces at its end.
struct TextLine {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    float left = 0;
    float width = 0;
    bool hyphenated = false;  ///< It ends at a soft hyphen, which shows.

    /// These two are from the top of the box.
    float top = 0;
    float baseline = 0;

    /// The box's line height, or more if larger text, an icon or a ruby needs that.
    float height = 0;

    /// Where the spaces after `end` stop, and how wide they would be. They have no glyphs.
    std::uint32_t spaces_end = 0;
    float spaces_width = 0;

    bool right_to_left = false;  ///< The direction of the whole text.
};

/// Part of a typed value, in one face and one direction.
struct ShapingRequest {
    std::string_view text;

    /// The file or the family, as kiln.toml gives it. Where a font's style picks another member of
    /// an installed family, it is that member's full name.
    std::string_view face;
    float size = 0;  ///< Pixels per em.
    bool right_to_left = false;

    /// The axes of a variable font that are not at the file's defaults.
    std::span<const FontAxis> variation{};
};

/// A glyph as HarfBuzz gives it, in pixels with y running up.
struct ShapedGlyph {
    std::uint32_t id = 0;
    std::uint32_t cluster = 0;  ///< A byte's offset in the request's text.
    float advance = 0;
    float x_offset = 0;
    float y_offset = 0;
};

/// The game's own shaping, for what a player types in Arabic, Devanagari, Thai and the like.
struct Shaper {
    /// Writes as many glyphs as fit, from left to right, and returns how many it wrote.
    std::size_t (*shape)(void* context, const ShapingRequest& request,
                         std::span<ShapedGlyph> glyphs) = nullptr;
    void* context = nullptr;
};

/// What a game may change about one layout.
struct LayoutOptions {
    /// The width and the alignment replace those of the string's box, unless they are zero.
    float width = 0;
    Alignment alignment = Alignment::kNone;

    Shaper shaper;

    /// The caller's array, which gets as many of the lines as fit.
    std::span<TextLine> lines;

    /// Picks one of the boxes that the string was checked in. Zero stands for its first.
    BoxId box{};

    /// Whether the text stays at its full size, though its box may shrink it.
    bool keeps_size = false;
};

/// The result of `lay_out`.
struct [[nodiscard]] TextLayout {
    /// The glyphs lie in the caller's array, line by line and from left to right. Spaces within a
    /// line are included.
    std::span<const PlacedGlyph> glyphs;

    std::size_t line_count = 0;
    float line_height = 0;  ///< That of the box's font, and so the least that a line has.
    float widest_line = 0;

    /// The width of the widest word that had to be split to fit the box, or 0.
    float widest_split_word = 0;

    float box_width = 0;
    std::size_t box_lines = 0;

    /// The number of glyphs that the whole text needs, and the index of the form that was chosen.
    std::size_t needed = 0;
    std::size_t form = 0;

    /// The errors are those of `format`, and three more. `kNoBox`: the string has no box with a
    /// font, or not the one in the options. `kGlyphMissing`: a value shows the font's empty box.
    /// `kNeedsShaper`: a value's letters are unjoined.
    Error error = Error::kNone;

    /// The sum of the lines' heights, and the box's own, which is `box_lines` of its font's lines.
    float height = 0;
    float box_height = 0;

    /// Below 1 if the text was shrunk to fit its box. All lengths and glyphs have this scale
    /// already, and `box_lines` is what the box holds at it.
    float scale = 1;

    /// Returns whether the text fits its box, with no word split.
    bool fits() const {
        return line_count <= box_lines && height <= box_height && widest_split_word == 0;
    }
};

/// Lays a string out in its box, into the caller's `glyphs`. Lines are filled greedily, and those
/// past the box's last are laid out too. A line break at the very end of a text starts no line.
/// `TextLayout::error` lists the ways in which it fails.
TextLayout lay_out(const StringTable& table, LabelId label, std::span<PlacedGlyph> glyphs,
                   Arguments arguments = {}, const LayoutOptions& options = {});

}  // namespace kiln
