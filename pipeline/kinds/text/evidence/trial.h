// A string and the values with which it overflows, shrinks or lacks a glyph. The fit check notes
// them, and the report has the loader lay them out again.
#pragma once

#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/text_layout.h"

namespace kiln::pipeline {

struct Trial {
    LabelId label;
    std::vector<Argument> arguments;
    BoxId box{};  ///< As in `LayoutOptions`.

    /// The items of the lists among the arguments of a trial that was read. Do not copy such a
    /// trial, since its arguments point into these.
    std::vector<std::vector<ListItem>> lists;
};

/// Returns whether a glyph stands for a character that its font lacks. That is glyph 0 of any face.
inline bool is_missing_glyph(const PlacedGlyph& glyph) {
    const bool shows =
        glyph.role == GlyphRole::kRuby || (glyph.role == GlyphRole::kPlain && !glyph.is_icon());
    return shows && glyph.image.id == 0 && (glyph.advance > 0 || glyph.image.width > 0);
}

/// Returns the trial as a payload.
Buffer serialize_trial(const Trial& trial);

/// Reads such a payload, into which the result points. Throws `DecodingError`.
Trial read_trial(Bytes payload);

}  // namespace kiln::pipeline
