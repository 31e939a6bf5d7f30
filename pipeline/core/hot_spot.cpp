#include "pipeline/core/hot_spot.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include "pipeline/core/unicode.h"

namespace kiln::pipeline {

HotSpot parse_hot_spot(std::string_view text) {
    constexpr std::array kNames{"top-left", "top",         "top-right", "left",        "center",
                                "right",    "bottom-left", "bottom",    "bottom-right"};
    const std::string name = canonical(trim(text));
    if (const auto index = std::ranges::find(kNames, name) - kNames.begin();
        index < std::ssize(kNames)) {
        const auto [row, column] = std::div(static_cast<int>(index), 3);
        return {.share = {static_cast<float>(column) / 2, static_cast<float>(row) / 2}};
    }
    std::istringstream stream(name);
    HotSpot spot;
    char comma = 0;
    if (!(stream >> spot.pixels.x >> comma >> spot.pixels.y) || comma != ',' || !stream.eof()) {
        throw std::invalid_argument(
            R"(hot-spot must be pixels from the top left, as in [12, 30], or a place such as "center", "bottom" or "top-left")");
    }
    return spot;
}

}  // namespace kiln::pipeline
