// For entries that a rule has compressed. The loader links no decompressor; kiln/zstd_decoder.h has
// one for a game that links libzstd.
#pragma once

#include <span>

#include "kiln/pack.h"

namespace kiln {

struct Decoder {
    /// Tells whether the zstd frame gave exactly enough to fill `into`.
    bool (*decode)(void* context, Bytes frame, std::span<std::byte> into) = nullptr;
    void* context = nullptr;
};

/// The memory that `unpack` needs, which is 0 for an entry that is not compressed.
std::size_t unpacked_size(const Entry& entry);

/// Gives an entry for `open_entry`, whose bytes lie in `memory`. That starts at a multiple of
/// `kAlignment`. An entry that is not compressed comes back as it is.
Result<Entry> unpack(const Entry& entry, std::span<std::byte> memory, const Decoder& decoder);

}  // namespace kiln
