#pragma once

#include <array>
#include <cstdint>

#include "kiln/bytes.h"

namespace kiln {

/// Computes XXH64 with seed 0 over bytes that arrive in pieces. It finds damage, not forgery.
class Checksum {
public:
    /// Starts with no bytes.
    Checksum();

    /// Adds the next piece. It keeps no pointer to the bytes.
    void add(Bytes bytes);

    /// Returns the checksum of all that was added so far.
    std::uint64_t finish() const;

private:
    static constexpr std::size_t kStripeSize = 32;

    void add_stripes(Bytes stripes);

    std::array<std::uint64_t, 4> lanes_;
    std::array<std::byte, kStripeSize> pending_{};
    std::uint64_t total_size_ = 0;
};

/// Returns the checksum of bytes that are all in memory.
std::uint64_t checksum(Bytes bytes);

}  // namespace kiln
