// Finds the line that fits some pixels best, and its error, from sums over those pixels.
#if defined(KILN_BC7_MOMENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC7_MOMENTS_INL_H
#undef KILN_BC7_MOMENTS_INL_H
#else
#define KILN_BC7_MOMENTS_INL_H
#endif

#include <bit>

#include "formats/bc7/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc7::HWY_NAMESPACE {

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

    /// Takes away some copies of a pixel, which add up to `copies`.
    HWY_INLINE void remove_pixel(const Vector<kChannels>& pixel, const Vector<kChannels>& copies) {
        KILN_UNROLLED for (int a = 0; a < kChannels; ++a) {
            sums[a] -= copies[a];
            KILN_UNROLLED for (int b = 0; b <= a; ++b) {
                sums[place_of(a, b)] = hn::NegMulAdd(copies[a], pixel[b], sums[place_of(a, b)]);
            }
        }
    }

    HWY_INLINE void remove(const Moments& other) {
        KILN_UNROLLED for (int place = 0; place < kCount; ++place) {
            sums[place] -= other.sums[place];
        }
    }

    /// The covariance of two channels, times the square of the count of pixels. It is exact.
    HWY_INLINE Floats scatter(int a, int b, Floats count) const {
        return hn::NegMulAdd(sums[a], sums[b], count * sums[place_of(a, b)]);
    }
};

template <int kChannels>
using Matrix = std::array<Vector<kChannels>, kChannels>;

/// Finds the principal axis by power iteration, starting from the channel that varies most. The
/// result has whole numbers, and is about 256 long.
template <int kChannels>
HWY_INLINE Vector<kChannels> principal_axis(const Matrix<kChannels>& scatter) {
    Vector<kChannels> axis = scatter[0];
    Floats widest = scatter[0][0];
    KILN_UNROLLED for (int a = 1; a < kChannels; ++a) {
        KILN_UNROLLED for (int b = 0; b < kChannels; ++b) {
            axis[b] = hn::IfThenElse(scatter[a][a] > widest, scatter[a][b], axis[b]);
        }
        widest = hn::Max(widest, scatter[a][a]);
    }
    KILN_UNROLLED for (int turn = 0; turn < 2; ++turn) {
        const Vector<kChannels> before = axis;
        KILN_UNROLLED for (int a = 0; a < kChannels; ++a) {
            axis[a] = dot<kChannels>(scatter[a], before);
        }
    }
    const Floats scale = all(256) / hn::Sqrt(dot<kChannels>(axis, axis));
    KILN_UNROLLED for (int a = 0; a < kChannels; ++a) { axis[a] = hn::Round(axis[a] * scale); }
    return axis;
}

/// The sums of the pixels' squared distances from their mean, and from the line that fits them
/// best.
struct Spread {
    Floats whole;
    Floats off_line;
};

/// With eigenvalues a > b > c, the covariance's 2×2 minors add up to ab + ac + bc. Over the trace
/// that is near b + c whenever a line fits well, and it needs no eigenvector. `share` is the
/// reciprocal of the count of pixels.
template <int kChannels>
HWY_INLINE Spread spread_of(const Moments<kChannels>& moments, Floats count, Floats share,
                            int left_out = -1) {
    const int first = left_out == 0 ? 1 : 0;
    Floats trace = moments.scatter(first, first, count);
    Floats minors = all(-0.0);
    KILN_UNROLLED for (int a = first + 1; a < kChannels; ++a) {
        if (a == left_out) {
            continue;
        }
        const Floats variance = moments.scatter(a, a, count);
        minors += variance * trace;
        trace += variance;
        KILN_UNROLLED for (int b = 0; b < a; ++b) {
            const Floats covariance = moments.scatter(a, b, count);
            minors = b == left_out ? minors : minors - covariance * covariance;
        }
    }
    return {trace * share, hn::Abs(minors) * share / (trace + all(0.01))};
}

template <int kChannels>
using BlockColors = std::array<Vector<kChannels>, kPixels>;

template <int kChannels>
HWY_INLINE Moments<kChannels> moments_of(const BlockColors<kChannels>& colors) {
    Moments<kChannels> moments;
    moments.clear();
    for (const Vector<kChannels>& color : colors) {
        moments.add_pixel(color);
    }
    return moments;
}

/// Calls `visit(partition, spread)` at each stop, with the sum of the spreads of its subsets. The
/// colors must be whole numbers from 0 to 255.
template <int kChannels, int kSubsets, class Visit>
HWY_INLINE void follow_route(const BlockColors<kChannels>& colors, std::span<const Stop> route,
                             const Visit& visit) {
    const Moments<kChannels> block = moments_of<kChannels>(colors);
    std::array<Moments<kChannels>, kSubsets - 1> subsets;
    KILN_UNROLLED for (int subset = 0; subset < kSubsets - 1; ++subset) { subsets[subset].clear(); }
    for (const Stop& stop : route) {
        KILN_UNROLLED for (int subset = 0; subset < kSubsets - 1; ++subset) {
            for (std::uint32_t bits = stop.joined[subset]; bits != 0; bits &= bits - 1) {
                subsets[subset].add_pixel(colors[std::countr_zero(bits)]);
            }
            for (std::uint32_t bits = stop.left[subset]; bits != 0; bits &= bits - 1) {
                const Vector<kChannels>& color = colors[std::countr_zero(bits)];
                subsets[subset].remove_pixel(color, color);
            }
        }
        Moments<kChannels> rest = block;
        Spread sum{all(-0.0), all(-0.0)};
        KILN_UNROLLED for (int subset = 0; subset < kSubsets; ++subset) {
            const bool is_last = subset == kSubsets - 1;
            const Spread spread = spread_of(is_last ? rest : subsets[subset],
                                            all(stop.counts[subset]), all(stop.shares[subset]));
            sum = {sum.whole + spread.whole, sum.off_line + spread.off_line};
            if (!is_last) {
                rest.remove(subsets[subset]);
            }
        }
        visit(stop.partition, sum);
    }
}

}  // namespace kiln::formats::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
