#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "kiln/vector.h"

namespace kiln::pipeline {

/// Row by row.
inline constexpr std::array<std::string_view, 9> kHotSpotNames{
    "top-left", "top",         "top-right", "left",        "center",
    "right",    "bottom-left", "bottom",    "bottom-right"};

/// The point of a sprite that stands where the sprite is drawn.
struct HotSpot {
    Vec2 share;  ///< Of the picture's size.
    Vec2 pixels;

    Vec2 in_picture(std::uint32_t width, std::uint32_t height) const {
        return {share.x * static_cast<float>(width) + pixels.x,
                share.y * static_cast<float>(height) + pixels.y};
    }
};

/// Reads "bottom", "top-left" and the like, or "12,30". Throws `std::invalid_argument`.
HotSpot parse_hot_spot(std::string_view text);

}  // namespace kiln::pipeline
