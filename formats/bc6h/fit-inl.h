// Fits a line to each subset of a block. It starts on their principal axes, and then takes turns:
// each pixel gets its nearest index, and least squares moves the ends to suit those.
#if defined(KILN_BC6H_FIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC6H_FIT_INL_H
#undef KILN_BC6H_FIT_INL_H
#else
#define KILN_BC6H_FIT_INL_H
#endif

#include "formats/bc6h/subsets-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc6h::HWY_NAMESPACE {

/// The best block so far, as the fields of a `Block`.
struct Best {
    Floats error;
    Floats mode;
    Ints partition;
    std::array<Color, 4> ends;
    std::array<Ints, 2> index_halves;
};

/// How many steps beyond the outermost pixels a fit first puts its two ends. With another reach,
/// the pixels fall differently between the steps, which sometimes fits much better.
struct Reach {
    float from;
    float to;
};

inline constexpr std::array<Reach, kMostStarts> kReaches{{{-0.12F, -0.12F},
                                                          {0.3F, -0.3F},
                                                          {-0.3F, 0.3F},
                                                          {0.3F, 0.3F},
                                                          {0.9F, 0},
                                                          {0, 0.9F},
                                                          {-0.33F, -0.33F},
                                                          {0.9F, 0.9F}}};

template <int kSubsets>
class BlockFitter {
public:
    HWY_INLINE BlockFitter(const Colors& colors, const Split& split)
        : subsets_(colors, split), partition_(split.partition) {}

    /// The mode is chosen at the first start, since the others move the ends only a little.
    HWY_INLINE void improve(int starts, int rounds, Best& best) const {
        Grid grid = Grid::of(0);
        for (int start = 0; start < starts; ++start) {
            Vector<kPixels> weights = first_weights(kReaches[start]);
            for (int round = 0; round < rounds; ++round) {
                const IdealLines<kSubsets> lines = least_squares(weights);
                if (start == 0) {
                    grid = cheapest_grid<kSubsets>(lines);
                }
                const RoundedEnds<kSubsets> ends = round_to<kSubsets>(grid, lines);
                keep_better(grid, ends, measure(ends, weights), best);
            }
        }
    }

private:
    static constexpr int kIndexBits = kSubsets == 1 ? 4 : 3;
    static constexpr int kLastIndex = (1 << kIndexBits) - 1;

    template <class T>
    using BySubset = std::array<T, kSubsets>;

    struct Indices {
        std::array<Ints, 2> halves;
        Floats error;
    };

    static HWY_INLINE Floats weight_at(Floats index) {
        return hn::Round(index * all(64.0 / kLastIndex));
    }

    /// A line is never quite a point, so that pixels of one color can lie between two ends that
    /// each miss it.
    HWY_INLINE Vector<kPixels> first_weights(Reach reach) const {
        constexpr float kLeastReach = 256;
        Vector<kSubsets> from;
        Vector<kSubsets> scale;
        KILN_UNROLLED for (int subset = 0; subset < kSubsets; ++subset) {
            const Floats least = subsets_.least[subset];
            const Floats most = subsets_.most[subset];
            const Floats step = (most - least) * all(1.0 / kLastIndex);
            from[subset] = least - step * all(reach.from) - all(kLeastReach);
            const Floats to = most + step * all(reach.to) + all(kLeastReach);
            scale[subset] = all(kLastIndex) / (to - from[subset]);
        }
        Vector<kPixels> weights;
        for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
            const Floats place = subsets_.places[pixel] - subsets_.own(pixel, from);
            weights[pixel] = weight_at(hn::Round(place * subsets_.own(pixel, scale)));
        }
        return weights;
    }

    /// The line starts at the end that is nearer to its anchor, as the format demands.
    HWY_INLINE IdealLine least_squares(int subset, const Vector<kPixels>& weights) const {
        Floats sum = all(0);
        Floats squares = all(0);
        Floats anchor_weight = weights[0];
        Color products = zeros<3>();
        for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
            const Floats weight = subsets_.only(subset, pixel, weights[pixel]);
            sum += weight;
            squares = exact_mul_add(weight, weight, squares);
            KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
                products[channel] += weight * subsets_.offsets[pixel][channel];
            }
            if (subset == 1) {
                anchor_weight = subsets_.if_second_anchor(pixel, weight, anchor_weight);
            }
        }
        const Floats count = subsets_.counts[subset];
        const Floats per_scatter = count / (count * squares - sum * sum + all(1));
        const Mask turns = anchor_weight > all(32);
        IdealLine line;
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            const Floats slope = products[channel] * per_scatter;
            const Floats from = subsets_.means[subset][channel] - slope * (sum / count);
            const Floats to = from + slope * all(64);
            line.from[channel] = hn::IfThenElse(turns, to, from);
            line.to[channel] = hn::IfThenElse(turns, from, to);
        }
        const Floats from_cost = all(64 * 64) * count - all(128) * sum + squares;
        line.from_cost = hn::IfThenElse(turns, squares, from_cost) + all(1);
        line.to_cost = hn::IfThenElse(turns, from_cost, squares) + all(1);
        line.joint_cost = all(64) * sum - squares;
        return line;
    }

    HWY_INLINE IdealLines<kSubsets> least_squares(const Vector<kPixels>& weights) const {
        IdealLines<kSubsets> lines;
        KILN_UNROLLED for (int subset = 0; subset < kSubsets; ++subset) {
            lines[subset] = least_squares(subset, weights);
        }
        return lines;
    }

    HWY_INLINE Floats last_index_of(std::size_t pixel) const {
        constexpr int kLastOfAnchor = kLastIndex / 2;
        return subsets_.if_second_anchor(pixel, all(kLastOfAnchor),
                                         all(pixel == 0 ? kLastOfAnchor : kLastIndex));
    }

    /// Gives each pixel its index, and measures the error.
    HWY_INLINE Indices measure(const RoundedEnds<kSubsets>& ends, Vector<kPixels>& weights) const {
        BySubset<Color> starts;
        BySubset<Color> steps;
        Vector<kSubsets> scales;
        KILN_UNROLLED for (int subset = 0; subset < kSubsets; ++subset) {
            KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
                const Floats from = ends.values[2 * subset][channel];
                starts[subset][channel] = from - subsets_.means[subset][channel];
                steps[subset][channel] =
                    (ends.values[2 * subset + 1][channel] - from) * all(1.0 / 64);
            }
            scales[subset] =
                all(kLastIndex / 64.0) / (dot<3>(steps[subset], steps[subset]) + all(1e-9));
        }

        Vector<kPixels> indices;
        Floats error = all(0);
        for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
            Color step = subsets_.own(pixel, steps);
            Color miss = subsets_.own(pixel, starts);
            KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
                miss[channel] = subsets_.offsets[pixel][channel] - miss[channel];
            }
            const Floats place = dot<3>(miss, step) * subsets_.own(pixel, scales);
            indices[pixel] = hn::Round(clamp(place, last_index_of(pixel)));
            weights[pixel] = weight_at(indices[pixel]);
            KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
                miss[channel] -= weights[pixel] * step[channel];
            }
            error += dot<3>(miss, miss);
        }
        return {pack_indices(indices.data(), kIndexBits), error};
    }

    HWY_INLINE void keep_better(const Grid& grid, const RoundedEnds<kSubsets>& ends,
                                const Indices& indices, Best& best) const {
        const Mask is_better = indices.error < best.error;
        const auto take = [&](Ints value, Ints& held) HWY_ATTR {
            held = hn::IfThenElse(hn::RebindMask(kInts, is_better), value, held);
        };
        best.error = hn::Min(indices.error, best.error);
        best.mode = hn::IfThenElse(is_better, grid.mode, best.mode);
        take(partition_, best.partition);
        take(indices.halves[0], best.index_halves[0]);
        take(indices.halves[1], best.index_halves[1]);
        KILN_UNROLLED for (int end = 0; end < 2 * kSubsets; ++end) {
            KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
                best.ends[end][channel] =
                    hn::IfThenElse(is_better, ends.stored[end][channel], best.ends[end][channel]);
            }
        }
    }

    Subsets<kSubsets> subsets_;
    Ints partition_;
};

}  // namespace kiln::formats::bc6h::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
