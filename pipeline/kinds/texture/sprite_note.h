// A picture that is to be a sprite is first cut out by its own step. A later step, which it asks
// for, gathers those of one atlas or one animation. This is what the first tells the second.
#pragma once

#include <string_view>

#include "kiln/layout/sprite.h"
#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

inline constexpr std::string_view kAtlasRequest = "the atlas ";
inline constexpr std::string_view kFramesRequest = "the frames of ";

inline constexpr const char* kNoteEntry = "note";
inline constexpr const char* kPixelsEntry = "pixels";

struct SpriteNote {
    SpriteFrame frame;
    TextureSettings settings;
    std::uint32_t is_frame = 0;
    std::uint32_t compresses = 0;

    /// For an atlas: the size of its pixels, and how much of each edge is padding.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t padding = 0;
};

static_assert(sizeof(SpriteNote) == sizeof(SpriteFrame) + sizeof(TextureSettings) + 20,
              "Its bytes are hashed, so none may be left to chance.");

}  // namespace kiln::pipeline
