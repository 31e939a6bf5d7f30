#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/layout/array.h"

namespace kiln {

enum class PixelFormat : std::uint16_t { kRgba8 = 1, kBc1 = 2, kBc3 = 3, kBc4 = 4, kBc5 = 5 };

/// `kColor` is sRGB; the others are plain numbers.
enum class TextureUsage : std::uint16_t { kColor = 1, kData = 2, kNormal = 3 };

inline constexpr std::uint32_t kMaxTextureSide = 16384;

namespace layout {

struct TextureHeader {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    PixelFormat format{};
    TextureUsage usage{};
    Array<Array<std::byte>> mips;  ///< The largest comes first.
};

static_assert(sizeof(TextureHeader) == 20);

}  // namespace layout
}  // namespace kiln
