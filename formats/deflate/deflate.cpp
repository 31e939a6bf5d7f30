#include "formats/deflate/deflate.h"

#include <libdeflate.h>

#include <memory>
#include <new>

namespace kiln::formats {

bool inflate_exactly(Bytes compressed, std::span<std::byte> into, DeflateWrapper wrapper) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) {
        throw std::bad_alloc();
    }
    const auto decompress =
        wrapper == DeflateWrapper::kZlib ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
    return decompress(decompressor.get(), compressed.data(), compressed.size(), into.data(),
                      into.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace kiln::formats
