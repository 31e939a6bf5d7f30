#include "pipeline/kinds/scene/entry/curve_packing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace kiln::pipeline {
namespace {

using layout::kBlockIntervals;
using layout::kCurveLevels;
using layout::kLanes;
using layout::LevelWidths;

/// The loader decodes in floats, which hold whole numbers exactly only up to this.
constexpr float kMostSteps = 1 << 24;

/// Returns the bits that hold a number in two's complement, and none for 0.
int signed_width(std::int32_t number) {
    const auto size = static_cast<std::uint32_t>(number < 0 ? ~number : number);
    return number == 0 ? 0 : static_cast<int>(std::bit_width(size)) + 1;
}

/// Returns the keyframe that one of a level's numbers corrects.
std::uint32_t key_of(std::uint32_t intervals, std::uint32_t level, std::uint32_t row) {
    return level < layout::kFirstParabola ? level * intervals
                                          : (2 * row + 1) * layout::level_stride(level);
}

using KeyTerms = std::array<layout::CurveTerms, kBlockIntervals + 1>;

constexpr KeyTerms terms_of_keys(std::uint32_t intervals) {
    KeyTerms terms;
    for (std::uint32_t key = 0; key < intervals; ++key) {
        terms[key] = layout::curve_terms(intervals, key, 0);
    }
    terms[intervals] = layout::curve_terms(intervals, intervals - 1, 1);
    return terms;
}

/// `wanted` is in steps above the curve's least value.
void level_block(std::span<const float> wanted, const KeyTerms& key_terms, LeveledCurve& curve) {
    const auto intervals = static_cast<std::uint32_t>(wanted.size() - 1);
    std::array<std::size_t, kCurveLevels> starts{};
    LevelWidths widths{};
    for (std::uint32_t level = 0; level < kCurveLevels; ++level) {
        starts[level] = curve.numbers.size();
        for (std::uint32_t row = 0; row < layout::level_size(intervals, level); ++row) {
            const std::uint32_t key = key_of(intervals, level, row);
            const layout::CurveTerms& terms = key_terms[key];
            float decoded = 0;  // Summed as the loader does it.
            for (std::uint32_t above = 0; above < level; ++above) {
                if (terms.weights[above] != 0) {
                    decoded +=
                        static_cast<float>(curve.numbers[starts[above] + terms.rows[above]]) *
                        terms.weights[above];
                }
            }
            const auto number = static_cast<std::int32_t>(std::llround(wanted[key] - decoded));
            const int width = signed_width(number) - (level == 0 && number > 0 ? 1 : 0);
            widths[level] = std::max(widths[level], static_cast<std::uint8_t>(width));
            curve.numbers.push_back(number);
        }
    }
    curve.widths.push_back(widths);
}

/// The bits that a curve takes at each level of some of its blocks.
using Profile = std::vector<int>;

Profile profile_of(const LeveledCurve& curve, std::uint32_t intervals) {
    // About a hundred blocks are enough to represent a long clip.
    const std::uint32_t blocks = layout::block_count(intervals);
    Profile profile;
    for (std::uint32_t block = 0; block < blocks; block += blocks / 128 + 1) {
        const std::uint32_t length = layout::block_intervals(intervals, block);
        for (std::uint32_t level = 0; level < kCurveLevels; ++level) {
            profile.push_back(static_cast<int>(layout::level_size(length, level)) *
                              curve.widths[block][level]);
        }
    }
    return profile;
}

struct Candidate {
    const LeveledCurve* curve = nullptr;
    Profile profile;
    int bits = 0;  ///< The sum of the profile.
};

/// Curves that share their widths.
struct CurveSet {
    std::vector<const LeveledCurve*> curves;
    Profile profile;

    void add(const Candidate& candidate) {
        curves.push_back(candidate.curve);
        profile.resize(candidate.profile.size());
        std::ranges::transform(profile, candidate.profile, profile.begin(), std::ranges::max);
    }

    /// Returns the bits that would be wasted by widening these curves and another to match.
    int waste_with(const Candidate& candidate) const {
        int widened = 0;
        for (std::size_t at = 0; at < profile.size(); ++at) {
            widened += std::max(profile[at], candidate.profile[at]);
        }
        return widened * static_cast<int>(curves.size() + 1) - candidate.bits;
    }

    LevelWidths widths(std::uint32_t block) const {
        LevelWidths widest{};
        for (const LeveledCurve* curve : curves) {
            std::ranges::transform(widest, curve->widths[block], widest.begin(), std::ranges::max);
        }
        return widest;
    }
};

/// Starts each set with the largest curve that is left, and adds those that waste least with it.
std::vector<CurveSet> group_curves(std::span<const LeveledCurve> curves, std::uint32_t intervals) {
    constexpr std::size_t kMostTried = 48;
    std::vector<Candidate> candidates;
    for (const LeveledCurve& curve : curves) {
        Profile profile = profile_of(curve, intervals);
        const int bits = std::accumulate(profile.begin(), profile.end(), 0);
        candidates.push_back({&curve, std::move(profile), bits});
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::bits);
    std::vector<CurveSet> sets;
    for (std::span left = candidates; !left.empty(); left = left.subspan(1)) {
        if (sets.empty() || sets.back().curves.size() == kLanes) {
            sets.emplace_back();
        } else {
            const auto best = std::ranges::min_element(
                left.first(std::min(left.size(), kMostTried)), {},
                [&](const Candidate& it) { return sets.back().waste_with(it); });
            std::rotate(left.begin(), best, best + 1);
        }
        sets.back().add(left.front());
    }
    return sets;
}

class LaneWriter {
public:
    std::uint32_t position() const { return position_; }

    void put(const layout::LaneWords& numbers, std::uint32_t width) {
        const std::size_t word = position_ / 32;
        words_.resize((position_ + width) / 32 + 2);
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const std::uint64_t bits = std::uint64_t{numbers[lane]} << position_ % 32;
            words_[word][lane] |= static_cast<std::uint32_t>(bits);
            words_[word + 1][lane] |= static_cast<std::uint32_t>(bits >> 32);
        }
        position_ += width;
    }

    std::vector<layout::LaneWords> finish() { return std::move(words_); }

private:
    std::vector<layout::LaneWords> words_;
    std::uint32_t position_ = 0;
};

layout::CurveBlock put_block(std::span<const CurveSet> groups, std::span<const LevelWidths> widths,
                             std::uint32_t block, std::uint32_t intervals, LaneWriter& lanes) {
    layout::CurveBlock record{.start = lanes.position()};
    std::size_t index = std::size_t{block} * (kBlockIntervals + 1);
    for (std::uint32_t level = 0; level < kCurveLevels; ++level) {
        for (std::uint32_t row = 0; row < layout::level_size(intervals, level); ++row, ++index) {
            const std::uint32_t row_start = lanes.position();
            for (std::size_t group = 0; group < groups.size(); ++group) {
                const std::uint32_t width = widths[group][level];
                layout::LaneWords numbers{};
                std::ranges::transform(
                    groups[group].curves, numbers.begin(), [&](const auto* curve) {
                        return curve->numbers[index] + layout::level_bias(level, width);
                    });
                lanes.put(numbers, width);
            }
            record.row_bits[level] = static_cast<std::uint16_t>(lanes.position() - row_start);
        }
    }
    return record;
}

layout::CurveGroup record_of(const CurveSet& group) {
    layout::CurveGroup record;
    for (std::size_t lane = 0; lane < group.curves.size(); ++lane) {
        record.least[lane] = group.curves[lane]->least;
        record.step[lane] = group.curves[lane]->step;
        record.slots[lane] = group.curves[lane]->slot;
    }
    return record;
}

}  // namespace

LeveledCurve level_curve(std::span<const float> values, float step, std::uint16_t slot) {
    static constexpr KeyTerms kWholeBlock = terms_of_keys(kBlockIntervals);
    const auto [least, most] = std::ranges::minmax(values);
    // A whole number of steps, so that the extremes come back as they were.
    const float steps = std::min(std::ceil((most - least) / step), kMostSteps);
    LeveledCurve curve{.slot = slot, .least = least, .step = (most - least) / steps};
    std::vector<float> wanted;
    wanted.reserve(values.size());
    for (const float value : values) {
        wanted.push_back((value - curve.least) /
                         std::max(curve.step, std::numeric_limits<float>::min()));
    }
    std::span<const float> rest = wanted;
    for (; rest.size() > kBlockIntervals + 1; rest = rest.subspan(kBlockIntervals)) {
        level_block(rest.first(kBlockIntervals + 1), kWholeBlock, curve);
    }
    level_block(rest, terms_of_keys(static_cast<std::uint32_t>(rest.size() - 1)), curve);
    return curve;
}

PackedCurves pack_curves(std::span<const LeveledCurve> curves, std::uint32_t intervals) {
    const std::vector<CurveSet> groups = group_curves(curves, intervals);
    const std::uint32_t blocks = groups.empty() ? 0 : layout::block_count(intervals);
    PackedCurves packed;
    LaneWriter lanes;
    for (std::uint32_t block = 0; block < blocks; ++block) {
        for (const CurveSet& group : groups) {
            packed.widths.push_back(group.widths(block));
        }
        packed.blocks.push_back(put_block(groups, std::span(packed.widths).last(groups.size()),
                                          block, layout::block_intervals(intervals, block), lanes));
    }
    std::ranges::transform(groups, std::back_inserter(packed.groups), record_of);
    packed.words = lanes.finish();
    return packed;
}

}  // namespace kiln::pipeline
