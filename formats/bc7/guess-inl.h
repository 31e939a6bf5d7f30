// Estimates each variant's error from the pixels' moments, without fitting anything. The error has
// three parts: the pixels' distance from their line, the steps between indices, and the rounding
// of the ends.
#if defined(KILN_BC7_GUESS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KILN_BC7_GUESS_INL_H
#undef KILN_BC7_GUESS_INL_H
#else
#define KILN_BC7_GUESS_INL_H
#endif

#include "formats/bc7/moments-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kiln::formats::bc7::HWY_NAMESPACE {

/// The best two guesses stay in registers until `finish`.
class GuessList {
public:
    HWY_INLINE GuessList(Guesses& guesses, const GuessRequest& request, std::size_t first)
        : guesses_(guesses), kept_(request.kept), first_(first), latest_(all(1e30)) {
        for (std::size_t place = 0; request.subsets == 1 && place < kept_; ++place) {
            store(all_ints(kNoGuess), guesses.best[place], first);
        }
        best_ = load(guesses.best[0], first);
        second_ = load(guesses.best[1], first);
    }

    HWY_INLINE void note_latest(Floats error) { latest_ = hn::Min(latest_, error); }

    HWY_INLINE void offer(Floats error, std::size_t variant, std::size_t partition) {
        const Ints bits = hn::AndNot(all_ints((1 << kGuessTagBits) - 1), hn::BitCast(kInts, error));
        Ints guess = bits | all_ints(guess_tag(variant, partition));
        keep_less(best_, guess);
        keep_less(second_, guess);
        for (std::size_t place = 2; place < kept_; ++place) {
            Ints held = load(guesses_.best[place], first_);
            keep_less(held, guess);
            store(held, guesses_.best[place], first_);
        }
    }

    HWY_INLINE void finish() {
        store(best_, guesses_.best[0], first_);
        store(second_, guesses_.best[1], first_);
        hn::Store(latest_, kFloats, &guesses_.latest[first_]);
    }

private:
    Guesses& guesses_;
    std::size_t kept_;
    std::size_t first_;
    Floats latest_;
    Ints best_;
    Ints second_;
};

/// What a mode is expected to lose. A search found these, for the least error on photographs and
/// game textures.
struct Loss {
    float steps = 0;     ///< The share of a line's spread that its steps leave.
    float ends = 0;      ///< What the rounding of its ends adds.
    float off_line = 1;  ///< The weight of the pixels' distance from the line.
};

inline constexpr Loss kMode0{0.0064F, 226};
inline constexpr Loss kMode1{0.0037F, 31.6F, 0.93F};
inline constexpr Loss kMode2{0.0189F, 86};
inline constexpr Loss kMode3{0.0219F, 5.3F, 1.56F};
inline constexpr Loss kMode7{0.0364F, 156};

// These depend on the number of channels.
template <int kChannels>
inline constexpr Loss kMode6{0.00078F, kChannels == 3 ? 4 : 2.7F};
template <int kChannels>
inline constexpr Loss kMode4{0.0575F, kChannels == 3 ? 37 : 112, 1.04F};
template <int kChannels>
inline constexpr Loss kMode4Swapped{0.0066F, kMode4<kChannels>.ends, 1.04F};
template <int kChannels>
inline constexpr Loss kMode5{0.0575F, kChannels == 3 ? 5.2F : 6.8F, 1.04F};

/// The share of a lone channel's spread that is left by indices of two bits, and of three.
inline constexpr float kLoneNarrowSteps = 0.0385F;
inline constexpr float kLoneWideSteps = 0.0087F;

HWY_INLINE Floats expected_error(const Spread& spread, Loss loss) {
    return spread.off_line * all(loss.off_line) + spread.whole * all(loss.steps) + all(loss.ends);
}

template <int kChannels>
HWY_INLINE void guess_whole(const BlockColors<kChannels>& colors, GuessList& list) {
    const Moments<kChannels> moments = moments_of<kChannels>(colors);
    const Floats count = all(kPixels);
    const Floats share = all(1.0 / kPixels);
    const Spread spread = spread_of(moments, count, share);
    list.note_latest(spread.off_line);
    list.offer(expected_error(spread, kMode6<kChannels>), 6, 0);

    KILN_UNROLLED for (int lone = 0; lone < kChannels; ++lone) {
        const Spread rest = spread_of(moments, count, share, lone);
        const Floats own = moments.scatter(lone, lone, count) * share;
        const auto offer = [&](Variant variant, Loss loss, float own_steps) HWY_ATTR {
            list.offer(expected_error(rest, loss) + own * all(own_steps), index_of(variant), 0);
        };
        const auto rotation = static_cast<std::uint8_t>((lone + 1) % 4);
        offer({4, rotation}, kMode4<kChannels>, kLoneWideSteps);
        offer({4, rotation, true}, kMode4Swapped<kChannels>, kLoneNarrowSteps);
        offer({5, rotation}, kMode5<kChannels>, kLoneNarrowSteps);
    }
}

template <int kChannels, int kSubsets>
HWY_INLINE void guess_split(const BlockColors<kChannels>& colors, std::span<const Stop> route,
                            GuessList& list) {
    const auto offer = [&](std::uint32_t partition, const Spread& spread) HWY_ATTR {
        list.note_latest(spread.off_line);
        if (kChannels == 4) {
            list.offer(expected_error(spread, kMode7), 7, partition);
        } else if (kSubsets == 2) {
            list.offer(expected_error(spread, kMode1), 1, partition);
            list.offer(expected_error(spread, kMode3), 3, partition);
        } else {
            list.offer(expected_error(spread, kMode2), 2, partition);
            if (partition < 1 << kModes[0].partition_bits) {
                list.offer(expected_error(spread, kMode0), 0, partition);
            }
        }
    };
    follow_route<kChannels, kSubsets>(colors, route, offer);
}

template <int kChannels, int kSubsets>
void guess_lanes(const BatchPixels& pixels, const GuessRequest& request, Guesses& guesses) {
    for (std::size_t first = 0; first < pixels.count; first += kLanes) {
        BlockColors<kChannels> colors;
        for (std::size_t pixel = 0; pixel < kPixels; ++pixel) {
            KILN_UNROLLED for (int channel = 0; channel < kChannels; ++channel) {
                colors[pixel][channel] = Channel(channel)(load(pixels.colors[pixel], first));
            }
        }
        GuessList list(guesses, request, first);
        if constexpr (kSubsets == 1) {
            guess_whole<kChannels>(colors, list);
        } else {
            guess_split<kChannels, kSubsets>(colors, request.route, list);
        }
        list.finish();
    }
}

inline void guess(const BatchPixels& pixels, const GuessRequest& request, Guesses& guesses) {
    if (request.subsets == 1) {
        (request.has_alpha ? guess_lanes<4, 1> : guess_lanes<3, 1>)(pixels, request, guesses);
    } else if (request.subsets == 2) {
        (request.has_alpha ? guess_lanes<4, 2> : guess_lanes<3, 2>)(pixels, request, guesses);
    } else {
        guess_lanes<3, 3>(pixels, request, guesses);
    }
}

}  // namespace kiln::formats::bc7::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
