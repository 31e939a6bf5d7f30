#pragma once

#include <span>

#include "kiln/text_layout.h"

namespace kiln {

struct BrokenLine {
    std::size_t count = 0;  ///< The number of its glyphs,
    std::size_t shown = 0;  ///< and of those before the spaces at its end.
    float width = 0;
    bool hyphenated = false;
    bool splits_word = false;
};

/// Returns the longest first line that fits, given glyphs in reading order. A word that is too wide
/// for any line is split between two clusters.
BrokenLine break_line(std::span<const PlacedGlyph> glyphs, float box_width);

/// Returns the width up to the first place where a line may start.
float first_word_width(std::span<const PlacedGlyph> glyphs);

}  // namespace kiln
