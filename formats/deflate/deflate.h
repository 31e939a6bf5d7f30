#pragma once

#include <cstddef>
#include <span>

#include "kiln/bytes.h"

namespace kiln::formats {

/// No deflate stream grows by more than this factor. A reader checks a stated size against it
/// before it allocates.
inline constexpr std::size_t kBestDeflateRatio = 1032;

/// The header and the checksum around a deflate stream.
enum class DeflateWrapper { kZlib, kGzip };

/// Decompresses a stream into `into`. Returns false if the stream is damaged, or has another size.
bool inflate_exactly(Bytes compressed, std::span<std::byte> into,
                     DeflateWrapper wrapper = DeflateWrapper::kZlib);

}  // namespace kiln::formats
