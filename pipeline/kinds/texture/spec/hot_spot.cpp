#include "pipeline/kinds/texture/spec/hot_spot.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {

HotSpot HotSpotType::parse(std::string_view text) {
    const std::string name = canonical(trim(text));
    if (const auto index = std::ranges::find(kHotSpotNames, name) - kHotSpotNames.begin();
        index < std::ssize(kHotSpotNames)) {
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
