// The tables of BC7, from the chapter on BPTC in the Khronos Data Format Specification 1.3.
//
// A block is 4×4 pixels, split into up to three subsets. Each subset has a line between two colors,
// its endpoints or ends, and each pixel an index along its line.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiln::formats::bc7 {

inline constexpr std::size_t kPixels = 16;
inline constexpr std::size_t kPartitionCount = 64;

/// The specification's P-bits: one more low bit, which all channels of an endpoint have in common.
enum class LowBit : std::uint8_t {
    kNone,
    kShared,  ///< By both endpoints.
    kOwn,
    kSet,  ///< Stored as `kOwn`, but held at 1, so that an alpha of 255 stays that.
};

/// Returns whether this kind of P-bit lets two endpoints have these low bits.
constexpr bool allows(LowBit kind, int from_bit, int to_bit) {
    switch (kind) {
        case LowBit::kNone: return from_bit == 0 && to_bit == 0;
        case LowBit::kShared: return from_bit == to_bit;
        case LowBit::kSet: return from_bit == 1 && to_bit == 1;
        case LowBit::kOwn: break;
    }
    return true;
}

struct Mode {
    int subsets = 1;
    int partition_bits = 0;
    int color_bits = 0;  ///< Without the low bit.
    int alpha_bits = 0;
    LowBit low_bit = LowBit::kNone;
    int index_bits = 0;

    /// If this is above 0, one channel has a line of its own. The encoder calls it the lone
    /// channel.
    int second_index_bits = 0;
};

inline constexpr std::array<Mode, 8> kModes{{
    {3, 4, 4, 0, LowBit::kOwn, 3},
    {2, 6, 6, 0, LowBit::kShared, 3},
    {3, 6, 5, 0, LowBit::kNone, 2},
    {2, 6, 7, 0, LowBit::kOwn, 2},
    {1, 0, 5, 6, LowBit::kNone, 2, 3},
    {1, 0, 7, 8, LowBit::kNone, 2, 2},
    {1, 0, 7, 7, LowBit::kOwn, 4},
    {2, 6, 5, 5, LowBit::kOwn, 2},
}};

struct Subset {
    std::uint16_t pixels = 0;  ///< One bit each.
    std::uint16_t anchor = 0;  ///< The pixel whose index is stored without its top bit.
};

using Partition = std::array<Subset, 3>;
using PartitionTable = std::array<std::array<Partition, kPartitionCount>, 3>;

/// All partitions, indexed by the number of subsets minus one, and then by the partition's number.
extern const PartitionTable kPartitions;

/// Returns how far along its line an index lies, in 64ths.
constexpr int weight_of(int index, int index_bits) {
    const int last = (1 << index_bits) - 1;
    return (index * 64 + last / 2) / last;
}

/// Expands a channel of a stored endpoint to 8 bits.
constexpr int widen(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }

/// Returns the value that lies `weight` 64ths of the way between two endpoints.
constexpr int interpolate(int from, int to, int weight) {
    return (from * (64 - weight) + to * weight + 32) >> 6;
}

}  // namespace kiln::formats::bc7
