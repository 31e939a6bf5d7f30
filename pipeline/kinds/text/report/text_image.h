#pragma once

#include "formats/image/image.h"
#include "kiln/atlas.h"
#include "kiln/text_layout.h"

namespace kiln::pipeline {

/// Draws laid-out text from its atlas, as a game would: dark on a white box with a margin. Each
/// style gets a color, and what lies outside the box is on red.
formats::Image draw_text(const TextLayout& text, const Atlas& atlas);

}  // namespace kiln::pipeline
