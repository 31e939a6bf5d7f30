#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "kiln/vector.h"
#include "pipeline/settings/setting_spec.h"

namespace kiln::pipeline {

/// The places that have names, row by row.
inline constexpr std::array<std::string_view, 9> kHotSpotNames{
    "top-left", "top",         "top-right", "left",        "center",
    "right",    "bottom-left", "bottom",    "bottom-right"};

/// A sprite's pivot: the point of it that lies at the position where the game draws it.
struct HotSpot {
    Vec2 share;  ///< As a share of the image's size.
    Vec2 pixels;

    /// Returns the point in pixels from the top left of an image of this size.
    Vec2 in_image(std::uint32_t width, std::uint32_t height) const {
        return {share.x * static_cast<float>(width) + pixels.x,
                share.y * static_cast<float>(height) + pixels.y};
    }
};

inline constexpr HotSpot kCenterHotSpot{.share = {0.5F, 0.5F}};

/// The type of the setting that gives a hot spot.
struct HotSpotType {
    /// Reads "bottom", "top-left" and the like, or "12,30". Throws `std::invalid_argument`.
    static HotSpot parse(std::string_view text);

    static constexpr void describe(SettingSpec& spec) {
        spec.type = SettingType::kPoint;
        spec.choices = kHotSpotNames;
        spec.own_check = [](std::string_view /*key*/, std::string_view text) { parse(text); };
        spec.own_syntax =
            "Pixels from the top left, as in `[12, 30]`, or `center`, `top`, `bottom`, `left`, "
            "`right`, `top-left` and so on";
    }
};

}  // namespace kiln::pipeline
