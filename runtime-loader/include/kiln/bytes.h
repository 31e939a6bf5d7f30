#pragma once

#include <bit>
#include <cstddef>
#include <span>

namespace kiln {

static_assert(std::endian::native == std::endian::little, "packs are used in place");

using Bytes = std::span<const std::byte>;

/// Packs, their entries and the language buffer start at a multiple of this.
inline constexpr std::size_t kAlignment = 16;

/// Rounds a size up to a multiple of `kAlignment`.
constexpr std::size_t align_up(std::size_t size) {
    return (size + kAlignment - 1) / kAlignment * kAlignment;
}

}  // namespace kiln
