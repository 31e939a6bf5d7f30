// Mode 5 has 8 bits for alpha but 7 for colors. But every 8-bit value lies a third of the way
// between some two 7-bit endpoints.
#include "formats/bc7/one_color.h"

#include <hwy/base.h>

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

HWY_FLATTEN PackedBlock one_color_block(Pixel color) {
    static constexpr std::array<EndPair, 256> kEnds = find_ends();
    constexpr std::uint64_t kEveryIndexOne = 0x55555555;
    const auto both_ends = [](std::uint8_t value) {
        return kEnds[value][0] | kEnds[value][1] << 7;
    };
    BitWriter out;
    out.add(1 << 5, 6);
    out.add(0, 2);  // No channel changes places with alpha.
    out.add(both_ends(color.red), 14);
    out.add(both_ends(color.green), 14);
    out.add(both_ends(color.blue), 14);
    out.add(color.alpha, 8);
    out.add(color.alpha, 8);
    out.add(without_top_bit(kEveryIndexOne, 0, 2), 31);
    return out.finish();
}

}  // namespace kiln::formats::bc7
