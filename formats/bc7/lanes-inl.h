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
#define KILN_UNROLLED _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc7::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kFloats;
inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);

using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;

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

HWY_INLINE Floats byte_of(Ints pixel, int channel) {
    return hn::ConvertTo(kFloats, hn::ShiftRightSame(pixel, channel * 8) & all_ints(0xff));
}

HWY_INLINE Floats clamp(Floats value, Floats most) { return hn::Min(hn::Max(value, all(0)), most); }

/// `a * b + c`, where neither step rounds: whole numbers below 2^24, times some power of two.
HWY_INLINE Floats exact_mul_add(Floats a, Floats b, Floats c) { return hn::MulAdd(a, b, c); }

/// The sums over some pixels of each channel, and of each product of two.
template <int kChannels>
struct Moments {
    static constexpr int kCount = kChannels + kChannels * (kChannels + 1) / 2;
    Vector<kCount> sums;

    static constexpr int place_of(int a, int b) {
        const int larger = std::max(a, b);
        return kChannels + larger * (larger + 1) / 2 + std::min(a, b);
    }

    HWY_INLINE void clear() {
        KILN_UNROLLED for (int place = 0; place < kCount; ++place) { sums[place] = all(0); }
    }

    HWY_INLINE void add_pixel(const Vector<kChannels>& pixel) {
        KILN_UNROLLED for (int a = 0; a < kChannels; ++a) {
            sums[a] += pixel[a];
            KILN_UNROLLED for (int b = 0; b <= a; ++b) {
                sums[place_of(a, b)] = exact_mul_add(pixel[a], pixel[b], sums[place_of(a, b)]);
            }
        }
    }

    /// The covariance of two channels, times the square of the count of pixels. It is exact.
    HWY_INLINE Floats scatter(int a, int b, Floats count) const {
        return hn::NegMulAdd(sums[a], sums[b], count * sums[place_of(a, b)]);
    }
};

}  // namespace kiln::formats::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
