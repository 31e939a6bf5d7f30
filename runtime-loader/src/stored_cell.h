#pragma once

#include "kiln/tile_map.h"

namespace kiln {

/// This is inline, since a ray calls it for each cell that it crosses.
inline std::uint32_t MapLayer::stored_cell(std::uint32_t column, std::uint32_t row) const {
    constexpr std::uint32_t kSide = layout::kMapChunkSide;
    const std::size_t chunk = row / kSide * layout::chunks_along(width_) + column / kSide;
    if (chunk >= chunks_.size()) {
        return 0;
    }
    const std::size_t first = chunks_[chunk] >> layout::kChunkShift;
    const auto word = [&](std::size_t index) {
        return first + index < words_.size() ? words_[first + index] : 0;
    };
    const std::uint32_t bits = chunks_[chunk] % (1U << layout::kChunkShift);
    const std::uint32_t place = (row % kSide * kSide + column % kSide) * bits;
    const std::uint32_t mask = (1U << bits) - 1;
    const std::uint32_t choice = (word(place / 32) >> (place % 32)) & mask;
    const std::uint32_t index_words = kSide * kSide / 32 * bits;
    return word(index_words + choice);
}

}  // namespace kiln
