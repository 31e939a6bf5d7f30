// Rounds a line's ends to what a mode can store.
#if defined(KILN_BC7_ENDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC7_ENDS_INL_H
#undef KILN_BC7_ENDS_INL_H
#else
#define KILN_BC7_ENDS_INL_H
#endif

#include "formats/bc7/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc7::HWY_NAMESPACE {

/// The endpoints that least squares gives, before rounding. Moving them by `f` and `t` raises the
/// error by `from_cost * f² + 2 * joint_cost * f * t + to_cost * t²`.
template <int kChannels>
struct IdealEnds {
    Vector<kChannels> from;
    Vector<kChannels> to;
    Floats from_cost;
    Floats joint_cost;
    Floats to_cost;
};

/// The rounded endpoints, as a decoder widens them to 8 bits.
template <int kChannels>
struct StoredEnds {
    Vector<kChannels> from;
    Vector<kChannels> to;

    HWY_INLINE Vector<kChannels> span() const {
        Vector<kChannels> span;
        KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
            span[channel] = to[channel] - from[channel];
        }
        return span;
    }

    HWY_INLINE void take_where(Mask chosen, const StoredEnds& other) {
        KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
            from[channel] = hn::IfThenElse(chosen, other.from[channel], from[channel]);
            to[channel] = hn::IfThenElse(chosen, other.to[channel], to[channel]);
        }
    }
};

HWY_INLINE int bits_of(const LineRequest& request) {
    return request.end_bits + (request.low_bit == LowBit::kNone ? 0 : 1);
}

/// The values that a channel can have, given its low bit.
class EndGrid {
public:
    HWY_INLINE EndGrid(const LineRequest& request, int low_bit) {
        const int bits = bits_of(request);
        const auto stride = static_cast<float>(1 << (bits - request.end_bits));
        const auto low = static_cast<float>(low_bit);
        const float widening = static_cast<float>(((1 << bits) + 1) << (16 - 2 * bits)) / 256;
        scale_ = all(static_cast<float>((1 << bits) - 1) / 255 / stride);
        shift_ = all(low / stride);
        last_ = all((1 << request.end_bits) - 1);
        widening_ = all(widening * stride);
        widened_low_ = all(widening * low);
    }

    HWY_INLINE Floats nearest(Floats value) const {
        const Floats stored = hn::Round(clamp(value * scale_ - shift_, last_));
        return hn::Floor(exact_mul_add(stored, widening_, widened_low_));
    }

private:
    Floats scale_;
    Floats shift_;
    Floats last_;
    Floats widening_;
    Floats widened_low_;
};

/// One grid for each value of the low bit.
using EndGrids = std::array<EndGrid, 2>;

/// The second end makes up for the rounding of the first. Of the low bits, the cheapest are taken.
template <int kChannels>
HWY_INLINE StoredEnds<kChannels> round_ends(const IdealEnds<kChannels>& ideal, LowBit low_bit,
                                            const EndGrids& grids) {
    const Floats pull = ideal.joint_cost / ideal.to_cost;
    const Floats from_cost = ideal.from_cost - pull * ideal.joint_cost;
    StoredEnds<kChannels> best{zeros<kChannels>(), zeros<kChannels>()};
    Floats least_cost = all(1e30);
    for (int from_bit = 0; from_bit < 2; ++from_bit) {
        if (!allows(low_bit, from_bit, from_bit)) {
            continue;
        }
        StoredEnds<kChannels> ends;
        Vector<kChannels> miss;
        Vector<kChannels> wanted;
        KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
            ends.from[channel] = grids[from_bit].nearest(ideal.from[channel]);
            miss[channel] = ends.from[channel] - ideal.from[channel];
            wanted[channel] = ideal.to[channel] - miss[channel] * pull;
        }
        const Floats first_cost = dot<kChannels>(miss, miss) * from_cost;
        for (int to_bit = 0; to_bit < 2; ++to_bit) {
            if (!allows(low_bit, from_bit, to_bit)) {
                continue;
            }
            KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
                ends.to[channel] = grids[to_bit].nearest(wanted[channel]);
                miss[channel] = ends.to[channel] - wanted[channel];
            }
            if (low_bit == LowBit::kNone || low_bit == LowBit::kSet) {
                return ends;
            }
            const Floats cost = first_cost + dot<kChannels>(miss, miss) * ideal.to_cost;
            best.take_where(cost < least_cost, ends);
            least_cost = hn::Min(cost, least_cost);
        }
    }
    return best;
}

template <int kChannels>
HWY_INLINE Ints stored_bytes(const Vector<kChannels>& end, const LineRequest& request) {
    Ints bytes = whole(end.back());
    KILN_UNROLLED for (int channel = kChannels - 2; channel >= 0; --channel) {
        bytes = hn::ShiftLeft<8>(bytes) | whole(end[channel]);
    }
    const int bits = bits_of(request);
    bytes = hn::ShiftRightSame(bytes, 8 - bits) & all_ints(((1U << bits) - 1) * 0x01010101);
    return kChannels == 3 ? bytes | all_ints(0xff000000) : bytes;
}

}  // namespace kiln::formats::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
