#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/layout/array.h"

namespace kiln {

enum class PixelFormat : std::uint16_t {
    kRgba8 = 1,
    kBc1 = 2,
    kBc3 = 3,
    kBc4 = 4,
    kBc5 = 5,
    kBc7 = 6,
    kRgba16f = 7,
    kPalette8 = 8,
    kAstc4x4 = 9,
    kAstc5x5 = 10,
    kAstc6x6 = 11,
    kAstc8x8 = 12,
    kAstc10x10 = 13,
    kAstc12x12 = 14,
};

inline constexpr PixelFormat kLastPixelFormat = PixelFormat::kAstc12x12;

/// Returns whether the format is one of ASTC's block sizes.
constexpr bool is_astc(PixelFormat format) {
    return format >= PixelFormat::kAstc4x4 && format <= PixelFormat::kAstc12x12;
}

/// A square of pixels that is stored as one. A format without blocks has a side of 1.
struct BlockShape {
    std::uint32_t side = 1;
    std::uint32_t bytes = 0;  ///< 0 for a format that this loader does not know.
};

/// Returns the side and the size of the format's blocks.
BlockShape block_shape(PixelFormat format);

enum class TextureUsage : std::uint16_t { kColor = 1, kData = 2, kNormal = 3 };

inline constexpr std::uint32_t kMaxTextureSide = 16384;
inline constexpr std::size_t kPaletteSize = 256;

/// Red, green, blue and alpha.
using PaletteColor = std::array<std::uint8_t, 4>;

namespace layout {

struct TextureHeader {
    static constexpr std::size_t kBareSize = 36;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    PixelFormat format{};
    TextureUsage usage{};
    Array<Array<std::byte>> mips;  ///< The largest comes first.
    Array<PaletteColor> palette;
    float alpha_test = 0;
    std::uint8_t wraps = 0;
    std::uint8_t is_premultiplied = 0;
    std::uint16_t reserved = 0;
};

}  // namespace layout
}  // namespace kiln
