// Chooses the mode that stores a block's lines best, and rounds their ends to it. Values run from 0
// to 65,535, as they do in a decoder before it scales them to half floats.
#if defined(KILN_BC6H_ENDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC6H_ENDS_INL_H
#undef KILN_BC6H_ENDS_INL_H
#else
#define KILN_BC6H_ENDS_INL_H
#endif

#include "formats/bc6h/kernels.h"
#include "formats/bc7/ends-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc6h::HWY_NAMESPACE {

using namespace bc7::HWY_NAMESPACE;

using Color = Vector<3>;
using IdealLine = IdealEnds<3>;

template <int kSubsets>
using IdealLines = std::array<IdealLine, kSubsets>;

/// The values that a mode's endpoints can have. Each lane may have another mode.
struct Grid {
    Floats mode;  ///< Its index in `kModes`.
    Floats step;
    Floats per_step;
    Floats last;
    Floats middle;  ///< Where within its step a stored value lies.
    Color reach;    ///< How many steps an endpoint may lie below the first, and one less above it.

    static HWY_INLINE Grid of(std::size_t index) {
        const Mode& mode = kModes[index];
        const auto reach = [&](int channel) HWY_ATTR {
            return all(1 << (mode.has_deltas() ? mode.delta_bits[channel] - 1 : mode.end_bits));
        };
        const int size = 1 << mode.end_bits;
        return {all(static_cast<double>(index)),
                all(65536.0 / size),
                all(size / 65536.0),
                all(size - 1),
                all(mode.end_bits == 16 ? 0 : 0.5),
                {reach(0), reach(1), reach(2)}};
    }

    HWY_INLINE void take_where(Mask chosen, const Grid& other) {
        mode = hn::IfThenElse(chosen, other.mode, mode);
        step = hn::IfThenElse(chosen, other.step, step);
        per_step = hn::IfThenElse(chosen, other.per_step, per_step);
        last = hn::IfThenElse(chosen, other.last, last);
        middle = hn::IfThenElse(chosen, other.middle, middle);
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            reach[channel] = hn::IfThenElse(chosen, other.reach[channel], reach[channel]);
        }
    }

    HWY_INLINE Floats nearest(Floats value, Floats least, Floats most) const {
        return hn::Min(hn::Max(hn::Round(value * per_step - middle), least), most);
    }

    /// The first and the last stored value stand for the very ends of the range.
    HWY_INLINE Floats value_of(Floats stored) const {
        const Floats top = hn::IfThenElseZero(stored == last, middle);
        return (stored + hn::Min(stored, middle) + top) * step;
    }
};

/// The endpoints as they are stored and as a decoder sees them. Each subset has two.
template <int kSubsets>
struct RoundedEnds {
    std::array<Color, std::size_t{2} * kSubsets> stored;
    std::array<Color, std::size_t{2} * kSubsets> values;
};

/// The second end of each line makes up for the rounding of the first.
template <int kSubsets>
HWY_INLINE RoundedEnds<kSubsets> round_to(const Grid& grid, const IdealLines<kSubsets>& lines) {
    RoundedEnds<kSubsets> ends;
    Color least = zeros<3>();
    Color most{grid.last, grid.last, grid.last};
    KILN_UNROLLED for (int subset = 0; subset < kSubsets; ++subset) {
        const IdealLine& line = lines[subset];
        const Floats pull = line.joint_cost / line.to_cost;
        Color from_miss;
        Color to_miss;
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            const auto round = [&](int end, Floats wanted) HWY_ATTR {
                ends.stored[end][channel] = grid.nearest(wanted, least[channel], most[channel]);
                ends.values[end][channel] = grid.value_of(ends.stored[end][channel]);
                return ends.values[end][channel] - wanted;
            };
            from_miss[channel] = round(2 * subset, line.from[channel]);
            if (subset == 0) {
                const Floats base = ends.stored[0][channel];
                least[channel] = hn::Max(base - grid.reach[channel], all(0));
                most[channel] = hn::Min(base + grid.reach[channel] - all(1), grid.last);
            }
            to_miss[channel] = round(2 * subset + 1, line.to[channel] - from_miss[channel] * pull);
        }
    }
    return ends;
}

/// Weighs the size of each mode's steps against how far its differences fall short. Rounding the
/// ends in every mode would take most of the encoder's time, and gain next to nothing.
template <int kSubsets>
HWY_INLINE Grid cheapest_grid(const IdealLines<kSubsets>& lines) {
    Color above = zeros<3>();
    Color below = zeros<3>();
    KILN_UNROLLED for (int end = 1; end < 2 * kSubsets; ++end) {
        const Color& color = end % 2 == 0 ? lines[end / 2].from : lines[end / 2].to;
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            const Floats difference = color[channel] - lines[0].from[channel];
            above[channel] = hn::Max(above[channel], difference);
            below[channel] = hn::Max(below[channel], hn::Neg(difference));
        }
    }
    Grid best = Grid::of(0);
    Floats least_cost = all(1e30);
    KILN_UNROLLED for (std::size_t index = 0; index < kModes.size(); ++index) {
        if (kModes[index].subsets != kSubsets) {
            continue;
        }
        const Grid grid = Grid::of(index);
        Floats cost = grid.step * grid.step;
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            const Floats needed = hn::Max(above[channel] + grid.step, below[channel]);
            const Floats lack = hn::Max(needed - grid.reach[channel] * grid.step, all(0));
            cost += lack * lack;
        }
        best.take_where(cost < least_cost, grid);
        least_cost = hn::Min(cost, least_cost);
    }
    return best;
}

}  // namespace kiln::formats::bc6h::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
