#pragma once

#include <algorithm>
#include <memory>
#include <memory_resource>

#include "kiln/bytes.h"

namespace kiln::pipeline {

/// Holds copies of many short runs of bytes, close together and until it is destroyed.
class ByteArena {
public:
    /// Returns a copy of the bytes, which keeps its address when the arena is moved.
    Bytes keep(Bytes bytes) {
        auto* copy =
            static_cast<std::byte*>(memory_->allocate(std::max<std::size_t>(bytes.size(), 1), 1));
        std::ranges::copy(bytes, copy);
        return {copy, bytes.size()};
    }

private:
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_ =
        std::make_unique<std::pmr::monotonic_buffer_resource>();
};

}  // namespace kiln::pipeline
