// Only for a game that links libzstd.
#pragma once

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include <array>

#include "kiln/compression.h"

namespace kiln {

/// Holds libzstd's working memory, so that it allocates none. Use one for each thread.
class ZstdDecoder {
public:
    /// Returns a decoder for `unpack`. This object must outlive it.
    Decoder decoder() { return {decode, this}; }

private:
    static bool decode(void* self, Bytes frame, std::span<std::byte> into) {
        auto& memory = static_cast<ZstdDecoder*>(self)->memory_;
        ZSTD_DCtx* context = ZSTD_initStaticDCtx(memory.data(), memory.size());
        return context != nullptr && ZSTD_decompressDCtx(context, into.data(), into.size(),
                                                         frame.data(), frame.size()) == into.size();
    }

    /// libzstd 1.5 takes 94 KB, and earlier ones up to 157 KB.
    alignas(kAlignment) std::array<std::byte, 192 << 10> memory_;
};

}  // namespace kiln
