// The encoder's arithmetic, which works on a batch of blocks at once: one in each vector lane.
//
// Every instruction set gives the same results. A lane depends on no other, only operations that
// IEEE 754 defines exactly are used, and a multiply-add is fused only where it cannot round.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "formats/bc7/modes.h"

namespace kiln::formats::bc7 {

inline constexpr std::size_t kBatchSize = 16;

template <class T>
struct alignas(64) Batch : std::array<T, kBatchSize> {};

/// Each pixel as its four bytes.
using BatchPixels = std::array<Batch<std::uint32_t>, kPixels>;

/// One way to store a block, but for its partition.
struct Variant {
    std::uint8_t mode = 0;
    std::uint8_t rotation = 0;
    bool swaps_indices = false;
};

/// The variants stand in the order of `index_of`.
inline constexpr std::array<Variant, 18> kVariants{{
    {0},
    {1},
    {2},
    {3},
    {4},
    {5},
    {6},
    {7},
    {4, 1},
    {4, 2},
    {4, 3},
    {5, 1},
    {5, 2},
    {5, 3},
    {4, 0, true},
    {4, 1, true},
    {4, 2, true},
    {4, 3, true},
}};

/// Returns the variant's index in `kVariants`.
constexpr std::size_t index_of(Variant variant) {
    if (variant.swaps_indices) {
        return 14 + variant.rotation;
    }
    return variant.rotation == 0 ? variant.mode : 3 * variant.mode + variant.rotation - 5;
}

/// The bits of an expected error as a float, of which the lowest are given over to a variant's
/// index and a partition. So the least guess is the most promising.
using Guess = std::uint32_t;
inline constexpr int kGuessTagBits = 11;
inline constexpr Guess kNoGuess = 0x7f000000;

/// Returns the low bits of a guess for this variant index and partition.
constexpr Guess guess_tag(std::size_t variant, std::size_t partition) {
    return static_cast<Guess>(variant * kPartitionCount + partition);
}

/// Returns the bits that `guess_tag` put into the guess.
constexpr std::size_t tag_of(Guess guess) { return guess % (1 << kGuessTagBits); }

/// The best guesses, in order.
inline constexpr std::size_t kMostGuesses = 6;
using Guesses = std::array<Batch<Guess>, kMostGuesses>;

struct GuessRequest {
    bool has_alpha = false;
    int subsets = 1;
    std::span<const std::uint8_t> partitions;
    std::size_t kept = 1;  ///< How many of the guesses are in use.
};

inline constexpr int kMostStarts = 4;

struct LineRequest {
    /// The bytes of a pixel that the line runs through: 1, 3 or 4 of them.
    int channel_count = 3;
    std::array<int, 4> channels{0, 1, 2, 3};

    int end_bits = 0;
    LowBit low_bit = LowBit::kNone;
    int index_bits = 0;

    /// How many first placings of the ends are tried, and how often each is improved.
    int starts = 1;
    int rounds = 1;
};

/// The fields of a `Line`, and the sum of its pixels' squared errors.
struct BatchLines {
    std::array<Batch<std::uint32_t>, 2> ends;
    std::array<Batch<std::uint32_t>, 2> index_halves;
    Batch<float> errors;
};

struct Kernels {
    std::string_view name;

    /// Adds to the guesses those for the modes with so many subsets.
    void (*guess)(const BatchPixels& pixels, const GuessRequest& request, Guesses& guesses);

    /// `members` has a bit for each pixel of a block that lies on its line.
    void (*fit)(const BatchPixels& pixels, const Batch<std::uint32_t>& members,
                const LineRequest& request, BatchLines& lines);
};

/// Returns the kernels that this processor can run, the fastest first.
std::span<const Kernels> supported_kernels();

}  // namespace kiln::formats::bc7
