// Four floats at a time: SSE2, the NEON of 64-bit Arm, or plain C++ (also with KILN_NO_SIMD).
// Each operation rounds as IEEE 754 says, so that all three give the same bits. That rules out
// fused multiply-adds and the processors' estimates of reciprocals and roots.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifndef KILN_NO_SIMD
#if defined(__SSE2__) || defined(_M_X64)
#define KILN_SSE2
#include <emmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define KILN_NEON
#include <arm_neon.h>
#endif
#endif

namespace kiln::simd {

// The first branch says what each function does. No pointer needs to be aligned.
#if !defined(KILN_SSE2) && !defined(KILN_NEON)

struct Float4 {
    std::array<float, 4> lanes;
};

template <class Operation>
Float4 each_lane(Float4 a, Float4 b, Operation operation) {
    return {{operation(a.lanes[0], b.lanes[0]), operation(a.lanes[1], b.lanes[1]),
             operation(a.lanes[2], b.lanes[2]), operation(a.lanes[3], b.lanes[3])}};
}

template <class Operation>
Float4 each_word(Float4 a, Float4 b, Operation operation) {
    auto words = std::bit_cast<std::array<std::uint32_t, 4>>(a);
    const auto others = std::bit_cast<std::array<std::uint32_t, 4>>(b);
    for (std::size_t lane = 0; lane < 4; ++lane) {
        words[lane] = operation(words[lane], others[lane]);
    }
    return std::bit_cast<Float4>(words);
}

inline Float4 splat(float value) { return {{value, value, value, value}}; }

inline Float4 load(const void* floats) {
    Float4 value;
    std::memcpy(&value, floats, sizeof value);
    return value;
}

inline void store(void* floats, Float4 value) { std::memcpy(floats, &value, sizeof value); }

/// Converts four unsigned 16-bit integers.
inline Float4 load_uint16(const void* integers) {
    std::array<std::uint16_t, 4> it;
    std::memcpy(&it, integers, sizeof it);
    return {{static_cast<float>(it[0]), static_cast<float>(it[1]), static_cast<float>(it[2]),
             static_cast<float>(it[3])}};
}

inline Float4 operator+(Float4 a, Float4 b) {
    return each_lane(a, b, [](float x, float y) { return x + y; });
}
inline Float4 operator-(Float4 a, Float4 b) {
    return each_lane(a, b, [](float x, float y) { return x - y; });
}
inline Float4 operator*(Float4 a, Float4 b) {
    return each_lane(a, b, [](float x, float y) { return x * y; });
}
inline Float4 operator/(Float4 a, Float4 b) {
    return each_lane(a, b, [](float x, float y) { return x / y; });
}
inline Float4 sqrt(Float4 a) {
    return each_lane(a, a, [](float x, float) { return std::sqrt(x); });
}

inline Float4 operator&(Float4 a, Float4 b) {
    return each_word(a, b, [](std::uint32_t x, std::uint32_t y) { return x & y; });
}
inline Float4 operator|(Float4 a, Float4 b) {
    return each_word(a, b, [](std::uint32_t x, std::uint32_t y) { return x | y; });
}
inline Float4 operator^(Float4 a, Float4 b) {
    return each_word(a, b, [](std::uint32_t x, std::uint32_t y) { return x ^ y; });
}

/// A comparison gives a mask: all bits of a lane are set if it holds there, and none if not.
inline Float4 less(Float4 a, Float4 b) {
    return each_word(a, b, [](std::uint32_t x, std::uint32_t y) {
        return std::bit_cast<float>(x) < std::bit_cast<float>(y) ? ~0U : 0U;
    });
}
inline Float4 equal(Float4 a, Float4 b) {
    return each_word(a, b, [](std::uint32_t x, std::uint32_t y) {
        return std::bit_cast<float>(x) == std::bit_cast<float>(y) ? ~0U : 0U;
    });
}

inline Float4 select(Float4 mask, Float4 yes, Float4 no) { return no ^ (mask & (yes ^ no)); }

/// Returns whether a mask is set in all lanes.
inline bool all(Float4 mask) {
    const auto words = std::bit_cast<std::array<std::uint32_t, 4>>(mask);
    return (words[0] & words[1] & words[2] & words[3]) != 0;
}

/// Returns lanes `A` and `B` of `low`, and then lanes `C` and `D` of `high`.
template <int A, int B, int C, int D>
Float4 shuffle(Float4 low, Float4 high) {
    return {{low.lanes[A], low.lanes[B], high.lanes[C], high.lanes[D]}};
}

/// Returns one lane in all four.
template <int Lane>
Float4 splat(Float4 a) {
    return splat(a.lanes[Lane]);
}

/// These interleave the first two lanes of `a` and `b`, and the last two.
inline Float4 zip_low(Float4 a, Float4 b) {
    return {{a.lanes[0], b.lanes[0], a.lanes[1], b.lanes[1]}};
}
inline Float4 zip_high(Float4 a, Float4 b) {
    return {{a.lanes[2], b.lanes[2], a.lanes[3], b.lanes[3]}};
}

#elif defined(KILN_SSE2)

struct Float4 {
    __m128 lanes;
};

inline Float4 splat(float value) { return {_mm_set1_ps(value)}; }
inline Float4 load(const void* floats) { return {_mm_loadu_ps(static_cast<const float*>(floats))}; }
inline void store(void* floats, Float4 value) {
    _mm_storeu_ps(static_cast<float*>(floats), value.lanes);
}
inline Float4 load_uint16(const void* integers) {
    const __m128i narrow = _mm_loadl_epi64(static_cast<const __m128i*>(integers));
    return {_mm_cvtepi32_ps(_mm_unpacklo_epi16(narrow, _mm_setzero_si128()))};
}

inline Float4 operator+(Float4 a, Float4 b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {_mm_div_ps(a.lanes, b.lanes)}; }
inline Float4 sqrt(Float4 a) { return {_mm_sqrt_ps(a.lanes)}; }

inline Float4 operator&(Float4 a, Float4 b) { return {_mm_and_ps(a.lanes, b.lanes)}; }
inline Float4 operator|(Float4 a, Float4 b) { return {_mm_or_ps(a.lanes, b.lanes)}; }
inline Float4 operator^(Float4 a, Float4 b) { return {_mm_xor_ps(a.lanes, b.lanes)}; }

inline Float4 less(Float4 a, Float4 b) { return {_mm_cmplt_ps(a.lanes, b.lanes)}; }
inline Float4 equal(Float4 a, Float4 b) { return {_mm_cmpeq_ps(a.lanes, b.lanes)}; }
inline Float4 select(Float4 mask, Float4 yes, Float4 no) { return no ^ (mask & (yes ^ no)); }
inline bool all(Float4 mask) { return _mm_movemask_ps(mask.lanes) == 0xf; }

template <int A, int B, int C, int D>
Float4 shuffle(Float4 low, Float4 high) {
    return {_mm_shuffle_ps(low.lanes, high.lanes, _MM_SHUFFLE(D, C, B, A))};
}
template <int Lane>
Float4 splat(Float4 a) {
    return {_mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(a.lanes), Lane * 0x55))};
}
inline Float4 zip_low(Float4 a, Float4 b) { return {_mm_unpacklo_ps(a.lanes, b.lanes)}; }
inline Float4 zip_high(Float4 a, Float4 b) { return {_mm_unpackhi_ps(a.lanes, b.lanes)}; }

#else

struct Float4 {
    float32x4_t lanes;
};

inline uint32x4_t words_of(Float4 a) { return vreinterpretq_u32_f32(a.lanes); }
inline Float4 from_words(uint32x4_t words) { return {vreinterpretq_f32_u32(words)}; }

inline Float4 splat(float value) { return {vdupq_n_f32(value)}; }
inline Float4 load(const void* floats) { return {vld1q_f32(static_cast<const float*>(floats))}; }
inline void store(void* floats, Float4 value) {
    vst1q_f32(static_cast<float*>(floats), value.lanes);
}
inline Float4 load_uint16(const void* integers) {
    const uint8x8_t bytes = vld1_u8(static_cast<const std::uint8_t*>(integers));
    return {vcvtq_f32_u32(vmovl_u16(vreinterpret_u16_u8(bytes)))};
}

inline Float4 operator+(Float4 a, Float4 b) { return {vaddq_f32(a.lanes, b.lanes)}; }
inline Float4 operator-(Float4 a, Float4 b) { return {vsubq_f32(a.lanes, b.lanes)}; }
inline Float4 operator*(Float4 a, Float4 b) { return {vmulq_f32(a.lanes, b.lanes)}; }
inline Float4 operator/(Float4 a, Float4 b) { return {vdivq_f32(a.lanes, b.lanes)}; }
inline Float4 sqrt(Float4 a) { return {vsqrtq_f32(a.lanes)}; }

inline Float4 operator&(Float4 a, Float4 b) {
    return from_words(vandq_u32(words_of(a), words_of(b)));
}
inline Float4 operator|(Float4 a, Float4 b) {
    return from_words(vorrq_u32(words_of(a), words_of(b)));
}
inline Float4 operator^(Float4 a, Float4 b) {
    return from_words(veorq_u32(words_of(a), words_of(b)));
}

inline Float4 less(Float4 a, Float4 b) { return from_words(vcltq_f32(a.lanes, b.lanes)); }
inline Float4 equal(Float4 a, Float4 b) { return from_words(vceqq_f32(a.lanes, b.lanes)); }
inline Float4 select(Float4 mask, Float4 yes, Float4 no) {
    return {vbslq_f32(words_of(mask), yes.lanes, no.lanes)};
}
inline bool all(Float4 mask) { return vminvq_u32(words_of(mask)) != 0; }

template <int A, int B, int C, int D>
Float4 shuffle(Float4 low, Float4 high) {
#ifdef __clang__
    return {__builtin_shufflevector(low.lanes, high.lanes, A, B, C + 4, D + 4)};
#elif defined(__GNUC__)
    return {__builtin_shuffle(low.lanes, high.lanes, uint32x4_t{A, B, C + 4, D + 4})};
#else
    const float32x4_t two = vcopyq_laneq_f32(vdupq_laneq_f32(low.lanes, A), 1, low.lanes, B);
    return {vcopyq_laneq_f32(vcopyq_laneq_f32(two, 2, high.lanes, C), 3, high.lanes, D)};
#endif
}
template <int Lane>
Float4 splat(Float4 a) {
    return {vdupq_laneq_f32(a.lanes, Lane)};
}
inline Float4 zip_low(Float4 a, Float4 b) { return {vzip1q_f32(a.lanes, b.lanes)}; }
inline Float4 zip_high(Float4 a, Float4 b) { return {vzip2q_f32(a.lanes, b.lanes)}; }

#endif

/// Returns only the sign bits. An exclusive or with them negates the lanes where `a` is negative.
inline Float4 sign_bits(Float4 a) { return a & splat(-0.0F); }

/// Four rows of four lanes.
using Float4x4 = std::array<Float4, 4>;

inline Float4x4 transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
    const Float4 ab_low = zip_low(a, b);
    const Float4 ab_high = zip_high(a, b);
    const Float4 cd_low = zip_low(c, d);
    const Float4 cd_high = zip_high(c, d);
    return {shuffle<0, 1, 0, 1>(ab_low, cd_low), shuffle<2, 3, 2, 3>(ab_low, cd_low),
            shuffle<0, 1, 0, 1>(ab_high, cd_high), shuffle<2, 3, 2, 3>(ab_high, cd_high)};
}

}  // namespace kiln::simd
