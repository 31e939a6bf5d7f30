// Maps between points and the bytes of a text that is laid out: for a caret, a selection and links.
// Each function takes the `lines` that `LayoutOptions::lines` gave, and skips lines that did not
// fit in that array. Lengths are in pixels from the box's top left corner, and offsets count the
// bytes of the text that `format` gives.
#pragma once

#include <cstdint>
#include <span>

#include "kiln/text_layout.h"
#include "kiln/vector.h"

namespace kiln {

/// A place between two characters. A letter with its marks counts as one character, and so does a
/// ligature or an icon.
struct Caret {
    std::uint32_t offset = 0;
    std::uint32_t line = 0;
    float x = 0;
    float top = 0;
    float height = 0;
    bool right_to_left = false;  ///< The direction of the character that it touches.
};

/// What lies at a point.
struct TextHit {
    Caret caret;  ///< The nearest, wherever the point is.

    /// The layout's glyph under the point, or null. A glyph covers its advance and the height of
    /// its line. Its `span` leads to the styles around it, such as a link.
    const PlacedGlyph* glyph = nullptr;
};

/// A part of one line.
struct TextRectangle {
    float left = 0;
    float top = 0;
    float width = 0;
    float height = 0;
};

/// Returns what lies at a point. One above or below the text counts for its first or last line.
TextHit hit_test(const TextLayout& text, std::span<const TextLine> lines, Vec2 point);

/// Returns the caret before the character that holds a byte. An offset past the text gives its end.
Caret caret_at(const TextLayout& text, std::span<const TextLine> lines, std::uint32_t offset);

/// Writes as many of the rectangles that cover the bytes from `begin` up to `end` as fit into the
/// caller's array, and returns how many there are. A line of mixed directions may have several.
std::size_t find_rectangles(const TextLayout& text, std::span<const TextLine> lines,
                            std::uint32_t begin, std::uint32_t end,
                            std::span<TextRectangle> rectangles);

}  // namespace kiln
