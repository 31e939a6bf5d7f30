// An image that is to be a sprite is first cut out by its own step. A later step, which it asks
// for, gathers those of one atlas (`RequestType::kGroup`) or one animation (`kSequence`). This is
// what the first tells the second.
#pragma once

#include <string>

#include "kiln/layout/sprite.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

/// The names of the first step's intermediate entries.
inline constexpr const char* kNoteEntry = "note";
inline constexpr const char* kPixelsEntry = "pixels";

struct SpriteNote {
    SpriteFrame frame;
    TextureSettings settings;
    bool is_frame = false;
    bool compresses = false;

    /// A sprite in an atlas has these: the atlas's name, the size of the sprite's pixels, and how
    /// much of each edge is padding.
    std::string atlas;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t padding = 0;
};

}  // namespace kiln::pipeline
