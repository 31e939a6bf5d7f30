// What the kernels share. Highway includes this once for each instruction set.
#if defined(KILN_BC7_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC7_LANES_INL_H
#undef KILN_BC7_LANES_INL_H
#else
#define KILN_BC7_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "formats/bc7/kernels.h"

// Loops over channels must be unrolled, for their arrays to stay in registers.
#define KILN_UNROLLED HWY_UNROLL(16)

// Loops over pixels run fastest like this. Unrolled whole, they also take twice as long to compile.
#define KILN_BY_FOURS HWY_UNROLL(4)

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc7::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX3
inline constexpr std::string_view kTargetName = "AVX-512";
#elif HWY_TARGET == HWY_AVX2
inline constexpr std::string_view kTargetName = "AVX2";
#elif HWY_TARGET == HWY_SSE4
inline constexpr std::string_view kTargetName = "SSE4";
#else
inline constexpr std::string_view kTargetName = "baseline";
#endif

inline constexpr hn::ScalableTag<float> kFloats;
inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;
using Mask = hn::Mask<decltype(kFloats)>;

template <int kCount>
using Vector = std::array<Floats, kCount>;

HWY_INLINE Floats all(double value) { return hn::Set(kFloats, static_cast<float>(value)); }
HWY_INLINE Ints all_ints(std::uint32_t value) {
    return hn::Set(kInts, static_cast<std::int32_t>(value));
}

/// With NEON, empty braces leave a vector unset.
template <int kCount>
HWY_INLINE Vector<kCount> zeros() {
    Vector<kCount> vector;
    KILN_UNROLLED for (int place = 0; place < kCount; ++place) { vector[place] = all(0); }
    return vector;
}

HWY_INLINE Ints load(const Batch<std::uint32_t>& batch, std::size_t first) {
    return hn::Load(kInts, reinterpret_cast<const std::int32_t*>(&batch[first]));
}

HWY_INLINE void store(Ints values, Batch<std::uint32_t>& batch, std::size_t first) {
    hn::Store(values, kInts, reinterpret_cast<std::int32_t*>(&batch[first]));
}

/// Converts one of the four bytes in each lane.
class Channel {
public:
    HWY_INLINE explicit Channel(int channel)
        : places_(hn::ShiftLeft<2>(hn::Iota(kInts, 0) & all_ints(3)) +
                  all_ints(0x80808000 + channel)) {}

    HWY_INLINE Floats operator()(Ints pixel) const {
        return hn::ConvertTo(kFloats, hn::TableLookupBytesOr0(pixel, places_));
    }

private:
    Ints places_;
};

/// Converts floats that hold whole numbers from 0 to below 2^23. Adding 2^23 leaves such a number
/// in the low bits, which is quicker than Highway's conversions with their check for overflow.
HWY_INLINE Ints whole(Floats value) {
    return hn::BitCast(kInts, value + all(0x1p23)) & all_ints(0x7fffff);
}

/// Leaves the smaller of the two in `held`, and the greater in `offered`.
HWY_INLINE void keep_less(Ints& held, Ints& offered) {
    const Ints less = hn::Min(held, offered);
    offered = hn::Max(held, offered);
    held = less;
}

HWY_INLINE Floats clamp(Floats value, Floats most) { return hn::Min(hn::Max(value, all(0)), most); }

/// `a * b + c`, where neither step rounds: whole numbers below 2^24, times some power of two.
HWY_INLINE Floats exact_mul_add(Floats a, Floats b, Floats c) { return hn::MulAdd(a, b, c); }

template <int kChannels>
HWY_INLINE Floats dot(const Vector<kChannels>& a, const Vector<kChannels>& b) {
    Floats sum = a[0] * b[0];
    KILN_UNROLLED for (int channel = 1; channel < kChannels; ++channel) {
        sum += a[channel] * b[channel];
    }
    return sum;
}

template <int kChannels>
HWY_INLINE Floats exact_dot(const Vector<kChannels>& a, const Vector<kChannels>& b, Floats sum) {
    KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
        sum = exact_mul_add(a[channel], b[channel], sum);
    }
    return sum;
}

/// Packs the indices of a block, with so many bits each, into those of its upper and lower half.
HWY_INLINE std::array<Ints, 2> pack_indices(const Floats* indices, int bits) {
    const Floats base = all(1 << bits);
    const auto row = [&](std::size_t y) HWY_ATTR {
        Floats packed = indices[y * 4 + 3];
        KILN_UNROLLED for (int x = 2; x >= 0; --x) {
            packed = exact_mul_add(packed, base, indices[y * 4 + x]);
        }
        return whole(packed);
    };
    return {row(0) | hn::ShiftLeftSame(row(1), 4 * bits),
            row(2) | hn::ShiftLeftSame(row(3), 4 * bits)};
}

}  // namespace kiln::formats::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
