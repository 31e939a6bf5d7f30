// What each quality tries.
#pragma once

#include <array>
#include <span>

#include "formats/bc7/kernels.h"

namespace kiln::formats::bc7 {

/// The partitions for two and for three subsets, by how often they turn out best.
// clang-format off
inline constexpr std::array<std::array<std::uint8_t, kPartitionCount>, 2> kLikeliestFirst{{
    {13, 0, 15, 1, 14, 2, 29, 10, 19, 21, 16, 23, 6, 26, 3, 9, 7, 22, 20, 8, 33, 17,
     12, 25, 18, 5, 11, 50, 24, 4, 61, 32, 62, 60, 63, 47, 51, 30, 35, 49, 48, 40, 28,
     43, 27, 45, 31, 41, 59, 42, 58, 57, 46, 56, 54, 55, 53, 52, 36, 44, 37, 39, 38, 34},
    {13, 10, 11, 8, 9, 12, 15, 59, 19, 7, 5, 21, 4, 60, 63, 0, 14, 18, 3, 61, 2, 1,
     20, 6, 62, 17, 57, 52, 53, 25, 16, 31, 58, 56, 54, 24, 55, 22, 34, 51, 33, 35, 36,
     32, 23, 50, 28, 30, 48, 41, 45, 49, 43, 42, 44, 47, 29, 46, 40, 37, 38, 27, 26, 39},
}};
// clang-format on

/// A range of those partitions.
struct Search {
    int subsets = 2;
    std::size_t first = 0;
    std::size_t count = kPartitionCount;

    /// Returns the numbers of the partitions in the range.
    std::span<const std::uint8_t> partitions() const {
        return std::span(kLikeliestFirst[subsets - 2]).subspan(first, count);
    }
};

inline constexpr std::array<Search, 3> kSearches{
    {{.first = 0, .count = 20}, {.first = 20, .count = 44}, {.subsets = 3}}};

/// Which blocks are worth a search.
struct Gate {
    float above = 0;  ///< The best guess must still have a greater error.

    /// In the previous search, the pixels' squared distance from their lines must be at most this
    /// many times that error. Where it is more, a lone channel suits the block so well that no
    /// partition will catch up.
    float within = 1e9;
};

struct Effort {
    std::array<Gate, kSearches.size()> gates;

    /// No mode has both alpha and three subsets.
    std::array<Gate, 2> alpha_gates;

    /// The encoder fits at most `trials` guesses, and only those within a factor `within` of the
    /// best.
    std::size_t trials = 2;
    float within = 1;

    int starts = 1;
    int rounds = 1;
};

// The errors are sums of squares over a block, tuned for the most quality in a given time.
inline constexpr Effort kDefaultEffort{.gates = {{{36, 12}, {320, 1.7F}, {500, 4.5F}}},
                                       .alpha_gates = {{{140, 12}, {600, 1.2F}}},
                                       .trials = 2,
                                       .within = 1.17F};

inline constexpr Effort kBestEffort{.gates = {{{}, {}, {60}}},
                                    .alpha_gates = {{{60}, {60}}},
                                    .trials = kMostGuesses,
                                    .within = 2,
                                    .starts = 3,
                                    .rounds = 2};

}  // namespace kiln::formats::bc7
