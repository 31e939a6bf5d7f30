#pragma once

#include <array>
#include <cstdint>

#include "formats/bc6h/modes.h"
#include "formats/bc7/bits.h"

namespace kiln::formats::bc6h {

/// Red, green and blue of two endpoints for each subset.
using Ends = std::array<std::array<int, 3>, 4>;

/// The fields of a block, before they are packed into 128 bits.
struct Block {
    std::size_t mode = 0;  ///< Its index in `kModes`.
    std::size_t partition = 0;

    /// Each has the mode's `end_bits`, and lies within its `delta_bits` of the first.
    Ends ends{};

    bc7::IndexHalves indices{};
};

/// Packs the block into 128 bits.
bc7::PackedBlock pack(const Block& block);

/// Reads the endpoints that follow the number of a mode, which is given by its index in `kModes`.
/// Each has the mode's `end_bits`, without a sign.
Ends read_ends(bc7::BitReader& in, std::size_t mode);

/// Returns the low bits of a value as a number in two's complement.
constexpr int sign_extended(int value, int bits) {
    const int sign = 1 << (bits - 1);
    return ((value & (2 * sign - 1)) ^ sign) - sign;
}

}  // namespace kiln::formats::bc6h
