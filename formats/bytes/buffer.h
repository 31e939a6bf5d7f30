#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/bytes.h"

namespace kiln {

/// Owned bytes. The allocator aligns them well enough for a pack.
using Buffer = std::vector<std::byte>;
static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= kAlignment);

/// Returns a view of the text as bytes.
inline Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

/// Returns a copy of the text as bytes.
inline Buffer to_buffer(std::string_view text) {
    return {bytes_of(text).begin(), bytes_of(text).end()};
}

/// Returns a view of the bytes as text.
inline std::string_view text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Appends a copy of the bytes.
inline void append(Buffer& buffer, Bytes bytes) {
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
}

/// Appends a value as it lies in memory.
template <class T>
void append_value(Buffer& buffer, const T& value) {
    append(buffer, std::as_bytes(std::span(&value, 1)));
}

}  // namespace kiln
