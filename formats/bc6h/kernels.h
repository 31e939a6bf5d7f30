// The encoder's arithmetic, which works on a batch of blocks at once: one in each vector lane. It
// keeps the rules of formats/bc7/kernels.h, so every instruction set gives the same results.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "formats/bc6h/modes.h"
#include "formats/bc7/kernels.h"

namespace kiln::formats::bc6h {

using bc7::Batch;
using bc7::kBatchSize;
using bc7::kPixels;

struct BatchColors {
    /// Red, green and blue of each pixel.
    std::array<std::array<Batch<float>, 3>, kPixels> colors;

    /// How many lanes are in use. A kernel may skip the others.
    std::size_t count = 0;
};

/// The fields of a `Block`, and how good it is.
struct BatchBlocks {
    Batch<std::uint32_t> mode;
    Batch<std::uint32_t> partition;
    std::array<std::array<Batch<std::uint32_t>, 3>, 4> ends;
    std::array<Batch<std::uint32_t>, 2> index_halves;

    /// The sum of the squared errors, on a scale where 2,114 is a factor of two.
    Batch<float> error;

    /// An estimate of the error that would remain with exact endpoints and exact indices.
    Batch<float> off_line;
};

inline constexpr std::size_t kMostPartitions = 8;
inline constexpr int kMostStarts = 8;

struct Effort {
    /// How many of the most promising partitions are fitted.
    std::size_t partitions = 1;

    /// How many starting positions of the endpoints are tried, and how often each is refined.
    int starts = 1;
    int rounds = 1;

    /// A block whose error with one subset is no greater is not split, and its error counts as 0.
    float good_enough = 0;
};

struct Kernels {
    std::string_view name;

    /// Finds the block with the least error that the effort allows, for each lane.
    void (*search)(const BatchColors& colors, const Effort& effort, BatchBlocks& blocks);
};

/// Returns the kernels that this processor can run, the fastest first.
std::span<const Kernels> supported_kernels();

}  // namespace kiln::formats::bc6h
