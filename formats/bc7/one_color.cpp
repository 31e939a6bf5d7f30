// Mode 5 has 8 bits for alpha but 7 for colors. A third of the way along a line between two of
// those, any value can be had.
#include "formats/bc7/one_color.h"

#include <algorithm>

namespace kiln::formats::bc7 {
namespace {

using EndPair = std::array<std::uint32_t, 2>;

constexpr std::array<EndPair, 256> find_ends() {
    std::array<EndPair, 256> ends{};
    for (int from = 0; from < 128; ++from) {
        for (int to = std::max(from - 2, 0); to <= std::min(from + 2, 127); ++to) {
            ends[interpolate(widen(from, 7), widen(to, 7), weight_of(1, 2))] = {
                static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)};
        }
    }
    return ends;
}

}  // namespace

Block one_color_block(Pixel color) {
    static constexpr std::array<EndPair, 256> kEnds = find_ends();
    const auto end = [&](int which) {
        return kEnds[color.red][which] | kEnds[color.green][which] << 8 |
               kEnds[color.blue][which] << 16;
    };
    const Line colors{{end(0), end(1)}, 0x1111111111111111};
    const Line alpha{{color.alpha, color.alpha}, 0};
    return {.mode = 5, .lines = {colors, alpha}};
}

}  // namespace kiln::formats::bc7
