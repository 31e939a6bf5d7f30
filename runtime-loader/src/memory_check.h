#pragma once

#include "kiln/layout/bounds.h"

namespace kiln {

/// Checks memory that a game has passed in. It fails with `kBufferTooSmall` or `kMisaligned`.
inline Error check_memory(Bytes memory, std::size_t needed) {
    if (memory.size() < needed) {
        return Error::kBufferTooSmall;
    }
    return layout::is_aligned(memory.data()) ? Error::kNone : Error::kMisaligned;
}

}  // namespace kiln
