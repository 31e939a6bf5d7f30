#pragma once

#include <span>

#include "pipeline/kinds/text/entry/font_entry.h"
#include "pipeline/kinds/text/fonts/font_shaper.h"

namespace kiln::pipeline {

/// Draws every image of these fonts into one image, and gives each its place there. Throws
/// `FormatError` if a glyph is damaged, or they do not fit the largest texture.
AtlasImage draw_atlas(std::span<FontShaper* const> fonts);

}  // namespace kiln::pipeline
