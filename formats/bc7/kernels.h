// The encoder's arithmetic, which works on a batch of blocks at once: one in each vector lane.
//
// Every instruction set gives the same results. A lane depends on no other, only operations that
// IEEE 754 defines exactly are used, and a multiply-add is fused only where it cannot round.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "formats/bc7/route.h"

namespace kiln::formats::bc7 {

inline constexpr std::size_t kBatchSize = 32;

template <class T>
struct alignas(64) Batch : std::array<T, kBatchSize> {};

struct BatchPixels {
    /// Each pixel as its four bytes.
    std::array<Batch<std::uint32_t>, kPixels> colors;

    /// How many lanes are in use. A kernel may skip the others.
    std::size_t count = 0;
};

/// One way to store a block: a mode with its options, but without a partition.
struct Variant {
    std::uint8_t mode = 0;

    /// In modes 4 and 5: 1 to 3 has red, green or blue change places with alpha.
    std::uint8_t rotation = 0;

    /// In mode 4: whether the colors get the wider indices.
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

/// The bits of an expected error as a float, with a variant's index and a partition in place of the
/// lowest. So the smallest guess is the most promising.
using Guess = std::uint32_t;
inline constexpr int kGuessTagBits = 11;
inline constexpr Guess kNoGuess = 0x7f000000;

/// Returns the low bits of a guess for this variant index and partition.
constexpr Guess guess_tag(std::size_t variant, std::size_t partition) {
    return static_cast<Guess>(variant * kPartitionCount + partition);
}

/// Returns the bits that `guess_tag` put into the guess.
constexpr std::size_t tag_of(Guess guess) { return guess % (1 << kGuessTagBits); }

inline constexpr std::size_t kMostGuesses = 6;

struct Guesses {
    /// The best so far, in order. A request for one subset starts them afresh.
    std::array<Batch<Guess>, kMostGuesses> best;

    /// The least squared distance of the pixels from their lines, in any partition of the last
    /// request.
    Batch<float> latest;
};

struct GuessRequest {
    bool has_alpha = false;
    int subsets = 1;
    std::span<const Stop> route;  ///< The partitions to try, if there are several subsets.
    std::size_t kept = 2;         ///< How many of the guesses are in use: two or more.
};

inline constexpr int kMostStarts = 3;

struct LineRequest {
    /// The bytes of a pixel that the line runs through: 1, 3 or 4 of them.
    int channel_count = 3;
    std::array<int, 4> channels{0, 1, 2, 3};

    int end_bits = 0;
    LowBit low_bit = LowBit::kNone;
    int index_bits = 0;

    /// How many starting positions of the endpoints are tried, and how often each is refined.
    int starts = 1;
    int rounds = 1;

    /// Whether the error is wanted. It must be if there are several starts or rounds.
    bool measures = true;
};

/// The pixels that lie on a line.
struct BatchSubset {
    Batch<std::uint32_t> pixels;        ///< One bit each.
    Batch<std::uint32_t> anchor_color;  ///< The four bytes of its anchor.
};

struct BatchLines {
    /// A byte for each channel, with the low bit if the mode has one. A line through three
    /// channels has 255 in the fourth.
    std::array<Batch<std::uint32_t>, 2> ends;

    /// The two of `IndexHalves`. The indices of other subsets' pixels mean nothing.
    std::array<Batch<std::uint32_t>, 2> index_halves;

    Batch<float> errors;  ///< The sum of the pixels' squared errors.
};

struct Kernels {
    std::string_view name;

    /// Adds to the guesses those for the modes with so many subsets.
    void (*guess)(const BatchPixels& pixels, const GuessRequest& request, Guesses& guesses);

    /// Fits a line to one subset of each block.
    void (*fit)(const BatchPixels& pixels, const BatchSubset& subset, const LineRequest& request,
                BatchLines& lines);
};

/// Returns the kernels that this processor can run, the fastest first.
std::span<const Kernels> supported_kernels();

}  // namespace kiln::formats::bc7
