// The weights of the mipmap filter.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/kinds/texture/grid.h"

namespace kiln::pipeline {

struct Tap {
    std::uint32_t index = 0;
    float share = 0;
};

/// The taps with which each texel of a shorter row or column samples a longer one. If there are
/// `bounds`, a texel's taps stay within its own range of them.
class Taps {
public:
    Taps(std::uint32_t from, std::uint32_t to, bool wraps, std::span<const TexelRange> bounds) {
        const double scale = static_cast<double>(from) / to;
        const double margin = from == to ? 0 : scale / 4;
        const auto length = static_cast<int>(from);
        for (std::uint32_t texel = 0; texel < to; ++texel) {
            const double start = texel * scale;
            const auto before = [&](int edge) {
                return (ramp_area(edge - start, margin) - ramp_area(edge - start - scale, margin)) /
                       scale;
            };
            for (auto at = static_cast<int>(std::floor(start - margin));
                 at < start + scale + margin; ++at) {
                const int index = bounds.empty()
                                      ? inside(at, length, wraps)
                                      : std::clamp(at, bounds[texel].first, bounds[texel].last);
                taps_.push_back({static_cast<std::uint32_t>(index),
                                 static_cast<float>(before(at + 1) - before(at))});
            }
            ends_.push_back(taps_.size());
        }
        halves_ = from == 2 * to && bounds.empty();
    }

    /// Returns whether every texel but the first and the last takes four in a row, with the same
    /// shares.
    bool halves() const { return halves_; }

    std::span<const Tap> of(std::size_t texel) const {
        return {taps_.data() + ends_[texel], taps_.data() + ends_[texel + 1]};
    }

private:
    /// Returns the texel that stands for one past an edge.
    static int inside(int at, int length, bool wraps) {
        const int mirrored = at < 0 ? -1 - at : std::min(at, 2 * length - 1 - at);
        return wraps ? (at + length) % length : mirrored;
    }

    /// The area up to `x` under an edge that rises from 0 to 1 between `-margin` and `margin`.
    static double ramp_area(double x, double margin) {
        return std::abs(x) >= margin ? std::max(x, 0.0)
                                     : (x + margin) * (x + margin) / (4 * margin);
    }

    std::vector<Tap> taps_;
    std::vector<std::size_t> ends_{0};
    bool halves_ = false;
};

}  // namespace kiln::pipeline
