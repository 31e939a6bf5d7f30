// Maps between points and the bytes of a text that is laid out: for a caret, a selection and links.
#pragma once

#include "kiln/c/text.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What `kiln_lay_out` wrote. The caller owns both arrays. `line_count` is that of the layout, or
/// the size of `lines` if that is less.
typedef struct KilnPlacedText {
    const KilnGlyph* glyphs;
    size_t glyph_count;
    const KilnLine* lines;
    size_t line_count;
} KilnPlacedText;

/// A place between two characters. It is all 0 for a text without lines.
typedef struct KilnCaret {
    uint32_t offset;  ///< In the bytes of the formatted text.
    uint32_t line;
    float x, top, height;
    bool right_to_left;
} KilnCaret;

typedef struct KilnTextHit {
    KilnCaret caret;         ///< The nearest, wherever the point is.
    const KilnGlyph* glyph;  ///< The glyph under the point, or null.
} KilnTextHit;

typedef struct KilnTextRectangle {
    float left, top, width, height;
} KilnTextRectangle;

/// Returns what lies at a point, which is in pixels from the box's top left corner.
KilnTextHit kiln_hit_test(KilnPlacedText text, KilnVec2 point);

/// Returns the caret before the character that holds a byte. An offset past the text gives its end.
KilnCaret kiln_caret_at(KilnPlacedText text, uint32_t offset);

/// Writes up to `count` of the rectangles that cover the bytes from `begin` up to `end` into the
/// caller's array, and returns how many there are.
size_t kiln_find_rectangles(KilnPlacedText text, uint32_t begin, uint32_t end,
                            KilnTextRectangle* rectangles, size_t count);

#ifdef __cplusplus
}
#endif
