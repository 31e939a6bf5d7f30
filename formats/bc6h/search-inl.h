// Fits each block as one subset, and then in the partitions whose pixels lie nearest to two lines.
#if defined(KILN_BC6H_SEARCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC6H_SEARCH_INL_H
#undef KILN_BC6H_SEARCH_INL_H
#else
#define KILN_BC6H_SEARCH_INL_H
#endif

#include <numeric>

#include "formats/bc6h/fit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc6h::HWY_NAMESPACE {

/// Returns the value from which a decoder makes the nearest half float.
HWY_INLINE Floats on_decoder_scale(Floats value) {
    constexpr std::uint32_t kExponentGap = (127 - 15) << 23;
    value = hn::Min(hn::IfThenElseZero(value > all(0), value), all(65504));
    const Ints bits = hn::BitCast(kInts, value) - all_ints(kExponentGap);
    const Ints to_even = all_ints(0xfff) + (hn::ShiftRight<13>(bits) & all_ints(1));
    const Floats normal = hn::ConvertTo(kFloats, hn::ShiftRight<13>(bits + to_even));
    const Floats half =
        hn::IfThenElse(value < all(0x1p-14), hn::Round(value * all(0x1p24)), normal);
    return hn::Round((half + all(0.5)) * all(64.0 / 31));
}

/// Scales each block to the range of a byte, in which the sums of its moments are exact. Returns
/// what one step of a byte stands for.
HWY_INLINE Floats scale_to_bytes(const Colors& colors, Colors& bytes) {
    Color least = colors[0];
    Color most = colors[0];
    for (const Color& color : colors) {
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            least[channel] = hn::Min(least[channel], color[channel]);
            most[channel] = hn::Max(most[channel], color[channel]);
        }
    }
    Floats range = all(1);
    KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
        range = hn::Max(range, most[channel] - least[channel]);
    }
    const Floats scale = all(255) / range;
    for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            bytes[pixel][channel] = hn::Round((colors[pixel][channel] - least[channel]) * scale);
        }
    }
    return range / all(255);
}

inline const bc7::Route& route_of_all() {
    static const bc7::Route kRoute = [] {
        std::array<std::uint8_t, kPartitionCount> partitions{};
        std::iota(partitions.begin(), partitions.end(), 0);
        return bc7::plan_route(2, partitions);
    }();
    return kRoute;
}

struct Ranking {
    /// The most promising partitions in order. Each is in the low bits of its expected error.
    std::array<Ints, kMostPartitions> guesses;

    Floats off_line;  ///< The least of any partition.
};

inline Ranking rank_partitions(const Colors& colors, std::size_t count) {
    // This share of a line's spread is lost to its steps and to the rounding of its ends.
    constexpr float kStepLoss = 0.01F;
    Colors bytes;
    const Floats step = scale_to_bytes(colors, bytes);
    Ranking ranking;
    Floats off_line = all(1e30);
    for (Ints& place : ranking.guesses) {
        place = all_ints(bc7::kNoGuess);
    }
    const auto offer = [&](std::uint32_t partition, const Spread& spread) HWY_ATTR {
        const Ints error = hn::BitCast(kInts, spread.off_line + spread.whole * all(kStepLoss));
        off_line = hn::Min(off_line, spread.off_line);
        Ints guess = hn::AndNot(all_ints(kPartitionCount - 1), error) | all_ints(partition);
        for (std::size_t place = 0; place < count; ++place) {
            keep_less(ranking.guesses[place], guess);
        }
    };
    follow_route<3, 2>(bytes, route_of_all(), offer);
    ranking.off_line = off_line * step * step;
    return ranking;
}

HWY_INLINE Split split_of(Ints guess) {
    const Ints partition = guess & all_ints(kPartitionCount - 1);
    Batch<std::uint32_t> numbers;
    Batch<std::uint32_t> pixels;
    Batch<std::uint32_t> anchors;
    store(partition, numbers, 0);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const bc7::Subset second = bc7::kPartitions[1][numbers[lane]][1];
        pixels[lane] = second.pixels;
        anchors[lane] = second.anchor;
    }
    return {partition, load(pixels, 0), load(anchors, 0)};
}

HWY_INLINE void store_blocks(const Best& best, BatchBlocks& blocks, std::size_t first) {
    hn::Store(best.error, kFloats, &blocks.error[first]);
    store(whole(best.mode), blocks.mode, first);
    store(best.partition, blocks.partition, first);
    store(best.index_halves[0], blocks.index_halves[0], first);
    store(best.index_halves[1], blocks.index_halves[1], first);
    for (std::size_t end = 0; end < best.ends.size(); ++end) {
        KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
            store(whole(best.ends[end][channel]), blocks.ends[end][channel], first);
        }
    }
}

/// Fits the most promising partitions. Returns the least squared distance of the pixels from their
/// lines that any partition has.
HWY_INLINE Floats try_partitions(const Colors& colors, const Effort& effort, Best& best) {
    const Mask is_done = best.error <= all(effort.good_enough);
    if (hn::AllTrue(kFloats, is_done)) {
        return all(0);
    }
    // Nothing beats an error of 0, so a block that is done stays as it is beside others that are
    // not.
    best.error = hn::IfThenZeroElse(is_done, best.error);
    const Ranking ranking = rank_partitions(colors, effort.partitions);
    for (std::size_t place = 0; place < effort.partitions; ++place) {
        BlockFitter<2>(colors, split_of(ranking.guesses[place]))
            .improve(effort.starts, effort.rounds, best);
    }
    return ranking.off_line;
}

inline void search(const BatchColors& batch, const Effort& effort, BatchBlocks& blocks) {
    for (std::size_t first = 0; first < batch.count; first += kLanes) {
        Colors colors;
        for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
            KILN_UNROLLED for (int channel = 0; channel < 3; ++channel) {
                colors[pixel][channel] =
                    on_decoder_scale(hn::Load(kFloats, &batch.colors[pixel][channel][first]));
            }
        }
        const Ints none = all_ints(0);
        const Color black = zeros<3>();
        Best best{all(1e30), all(0), none, {black, black, black, black}, {none, none}};
        BlockFitter<1>(colors, {none, none, none}).improve(effort.starts, effort.rounds, best);
        hn::Store(try_partitions(colors, effort, best), kFloats, &blocks.off_line[first]);
        store_blocks(best, blocks, first);
    }
}

}  // namespace kiln::formats::bc6h::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
