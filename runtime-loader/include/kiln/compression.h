// For entries that a rule has compressed. The loader links no decompressor; kiln/zstd_decoder.h has
// one for a game that links libzstd.
#pragma once

#include <span>

#include "kiln/pack.h"

namespace kiln {

/// The game's own zstd decompressor.
struct Decoder {
    /// Decompresses a zstd frame, and returns whether it gave exactly enough bytes to fill `into`.
    bool (*decode)(void* context, Bytes frame, std::span<std::byte> into) = nullptr;
    void* context = nullptr;
};

/// Returns the size of the memory that `unpack` needs, or 0 for an entry that is not compressed.
std::size_t unpacked_size(const Entry& entry);

/// Decompresses an entry into the caller's `memory`, and returns an entry for `open_entry`. The
/// memory must start at a multiple of `kAlignment` and outlive the view. An entry that is not
/// compressed is returned as it is. The call fails with `kBufferTooSmall` or `kDamaged`.
Result<Entry> unpack(const Entry& entry, std::span<std::byte> memory, const Decoder& decoder);

}  // namespace kiln
