#pragma once

#include <string_view>

#include "glyph_run.h"

namespace kiln {

/// Adds a number or a typed text, which the build could not shape, to a text at `level`. Letters
/// are kerned, form no ligatures, and break only after spaces.
[[nodiscard]] Error add_typed_text(std::string_view text, std::uint8_t level, const Shaper& shaper,
                                   GlyphRun& run);

}  // namespace kiln
