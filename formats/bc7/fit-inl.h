// Fits one line to some of a block's pixels. It starts on their principal axis, and then takes
// turns: each pixel gets its nearest index, and least squares moves the ends to suit those.
#if defined(KILN_BC7_FIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC7_FIT_INL_H
#undef KILN_BC7_FIT_INL_H
#else
#define KILN_BC7_FIT_INL_H
#endif

#include "formats/bc7/ends-inl.h"
#include "formats/bc7/points-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc7::HWY_NAMESPACE {

/// The constants that follow from a request. They are the same in every lane.
struct LineForm {
    const LineRequest& request;
    EndGrids grids;
    Floats last_index;
    Floats weight_step;

    HWY_INLINE explicit LineForm(const LineRequest& asked)
        : request(asked),
          grids{EndGrid(asked, 0), EndGrid(asked, 1)},
          last_index(all((1 << asked.index_bits) - 1)),
          weight_step(all(64) / last_index) {}

    HWY_INLINE Floats weight_at(Floats index) const { return hn::Round(index * weight_step); }
};

/// Fits one line in each lane of a vector. Its public functions are the stages of a fit, in their
/// order.
template <int kChannels>
class LineFitter {
public:
    HWY_INLINE void load_pixels(const BatchPixels& pixels, const BatchSubset& subset,
                                const LineRequest& request, std::size_t first) {
        points_.read(pixels, subset, request, first);
        error_ = all(1e30);
    }

    HWY_INLINE void find_axis() { points_.find_axis(); }

    /// The first start puts the ends a part of a step short of the outermost pixels, and the others
    /// put one end beyond them. A line is never quite a point, so that pixels of one color can lie
    /// between two ends that each miss it.
    HWY_INLINE void start(const LineForm& form, int number) {
        constexpr float kLeastReach = kChannels == 1 ? 75 : 186;
        constexpr float kShort = kChannels == 1 ? -0.25F : -0.14F;
        static constexpr std::array<std::array<float, 2>, kMostStarts> kReaches{
            {{kShort, kShort}, {0.6F, 0}, {0, 0.6F}}};
        Color axis = points_.axis;
        Floats least = all(1e9);
        Floats most = all(-1e9);
        KILN_BY_FOURS for (std::size_t pixel = 0; pixel <= kAnchor; ++pixel) {
            const Floats place = exact_dot<kChannels>(points_.colors[pixel], axis, all(0));
            places_[pixel] = place;
            least = hn::Min(least, place);
            most = hn::Max(most, place);
        }
        const Floats step = (most - least) * form.weight_step * all(1.0 / 64);
        origin_ = least - step * all(kReaches[number][0]) - all(kLeastReach);
        const Floats end = most + step * all(kReaches[number][1]) + all(kLeastReach);
        scale_ = form.last_index / (end - origin_);
    }

    HWY_INLINE void least_squares(const LineForm& form) {
        const auto weight_of = [&](std::size_t pixel) HWY_ATTR {
            return form.weight_at(hn::Round((places_[pixel] - origin_) * scale_));
        };
        const Floats anchor_weight = weight_of(kAnchor);
        Floats sum = hn::Neg(anchor_weight * points_.copies);
        Floats squares = sum * anchor_weight;
        Color products;
        KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
            products[channel] = sum * points_.colors[kAnchor][channel];
        }
        KILN_BY_FOURS for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
            const Floats weight = weight_of(pixel);
            sum += weight;
            squares = exact_mul_add(weight, weight, squares);
            KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
                products[channel] =
                    exact_mul_add(weight, points_.colors[pixel][channel], products[channel]);
            }
        }
        const Floats count = points_.count();
        const Floats per_scatter = all(1) / (count * squares - sum * sum + all(0.01));
        const Floats per_count = all(1) / count;
        KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
            const Floats total = points_.moments.sums[channel];
            const Floats slope = (count * products[channel] - sum * total) * per_scatter;
            ideal_.from[channel] = (total - slope * sum) * per_count;
            ideal_.to[channel] = ideal_.from[channel] + slope * all(64);
        }
        ideal_.to_cost = squares + all(1);
        ideal_.joint_cost = all(64) * sum - squares;
        ideal_.from_cost = all(64 * 64) * count - all(128) * sum + squares + all(1);
    }

    HWY_INLINE void round(const LineForm& form) {
        ends_ = round_ends(ideal_, form.request.low_bit, form.grids);
    }

    HWY_INLINE void assign_indices(const LineForm& form) {
        Color span = ends_.span();
        const Floats last_index = form.last_index;
        const Floats origin = hn::Neg(exact_dot<kChannels>(ends_.from, span, all(0)));
        const Floats scale = last_index / exact_dot<kChannels>(span, span, all(0x1p-4));
        KILN_BY_FOURS for (std::size_t pixel = 0; pixel <= kAnchor; ++pixel) {
            const Floats place = exact_dot<kChannels>(points_.colors[pixel], span, origin);
            places_[pixel] = hn::Round(clamp(place * scale, last_index));
        }
        origin_ = all(0);
        scale_ = all(1);
    }

    /// Stores the line where it is the best so far, turned so that its anchor is in the lower half.
    HWY_INLINE void keep_better(const LineForm& form, BatchLines& lines, std::size_t first) {
        const LineRequest& request = form.request;
        const Floats error = request.measures ? measure(form) : all(0);
        const auto is_better = hn::RebindMask(kInts, error < error_);
        const auto turns = hn::RebindMask(kInts, places_[kAnchor] * all(2) > form.last_index);
        const auto keep = [&](Ints plain, Ints turned, Batch<std::uint32_t>& kept) HWY_ATTR {
            store(
                hn::IfThenElse(is_better, hn::IfThenElse(turns, turned, plain), load(kept, first)),
                kept, first);
        };
        const Ints from = stored_bytes<kChannels>(ends_.from, request);
        const Ints to = stored_bytes<kChannels>(ends_.to, request);
        keep(from, to, lines.ends[0]);
        keep(to, from, lines.ends[1]);
        const std::array<Ints, 2> halves = pack_indices(places_.data(), request.index_bits);
        const Ints all_last = all_ints(~0U >> (32 - 8 * request.index_bits));
        keep(halves[0], all_last - halves[0], lines.index_halves[0]);
        keep(halves[1], all_last - halves[1], lines.index_halves[1]);
        error_ = hn::Min(error, error_);
        hn::Store(error_, kFloats, &lines.errors[first]);
    }

private:
    using Color = Vector<kChannels>;

    /// Returns the error of what a decoder makes of the ends and indices.
    HWY_INLINE Floats measure(const LineForm& form) const {
        Color step = ends_.span();
        Color rounded_from;
        KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
            step[channel] *= all(1.0 / 64);
            rounded_from[channel] = ends_.from[channel] + all(0.5);
        }
        Floats sum = all(0);
        Floats last = all(0);
        for (std::size_t pixel = 0; pixel <= kAnchor; ++pixel) {
            const Floats weight = form.weight_at(places_[pixel]);
            Color miss;
            KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
                const Floats decoded = exact_mul_add(weight, step[channel], rounded_from[channel]);
                miss[channel] = hn::Floor(decoded) - points_.colors[pixel][channel];
            }
            sum += last;
            last = exact_dot<kChannels>(miss, miss, all(0));
        }
        return sum - last * points_.copies;
    }

    Points<kChannels> points_;

    /// Where each pixel lies on the line, which is `(place - origin) * scale` in steps. Once
    /// indices have been assigned, they are the places.
    Vector<kAnchor + 1> places_;
    Floats origin_;
    Floats scale_;

    IdealEnds<kChannels> ideal_;
    StoredEnds<kChannels> ends_;
    Floats error_;
};

/// Each stage is one long chain of dependent steps. It runs for all vectors of the batch before the
/// next starts, so that the processor can overlap them.
template <int kChannels>
void fit_lanes(const BatchPixels& pixels, const BatchSubset& subset, const LineRequest& request,
               BatchLines& lines) {
    const LineForm form(request);
    std::array<LineFitter<kChannels>, kBatchSize / kLanes> all_fitters;
    const auto fitters = std::span(all_fitters).first((pixels.count + kLanes - 1) / kLanes);
    for (std::size_t at = 0; at < fitters.size(); ++at) {
        fitters[at].load_pixels(pixels, subset, request, at * kLanes);
    }
    for (auto& fitter : fitters) {
        fitter.find_axis();
    }
    for (int start = 0; start < request.starts; ++start) {
        for (auto& fitter : fitters) {
            fitter.start(form, start);
        }
        for (int round = 0; round < request.rounds; ++round) {
            for (auto& fitter : fitters) {
                fitter.least_squares(form);
            }
            for (auto& fitter : fitters) {
                fitter.round(form);
            }
            for (auto& fitter : fitters) {
                fitter.assign_indices(form);
            }
            for (std::size_t at = 0; at < fitters.size(); ++at) {
                fitters[at].keep_better(form, lines, at * kLanes);
            }
        }
    }
}

inline void fit(const BatchPixels& pixels, const BatchSubset& subset, const LineRequest& request,
                BatchLines& lines) {
    switch (request.channel_count) {
        case 1: fit_lanes<1>(pixels, subset, request, lines); break;
        case 3: fit_lanes<3>(pixels, subset, request, lines); break;
        default: fit_lanes<4>(pixels, subset, request, lines); break;
    }
}

}  // namespace kiln::formats::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
