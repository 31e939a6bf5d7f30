#pragma once

#include <array>
#include <cstdint>

#include "kiln/bytes.h"

namespace kiln {

/// XXH64 with seed 0, over bytes that arrive in pieces. It finds damage, not forgery.
class Checksum {
public:
    Checksum();
    void add(Bytes bytes);
    std::uint64_t finish() const;

private:
    static constexpr std::size_t kStripeSize = 32;

    void add_stripes(Bytes stripes);

    std::array<std::uint64_t, 4> lanes_;
    std::array<std::byte, kStripeSize> pending_{};
    std::uint64_t total_size_ = 0;
};

std::uint64_t checksum(Bytes bytes);

}  // namespace kiln
