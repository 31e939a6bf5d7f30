#pragma once

#include <cstdint>

#include "kiln/bytes.h"

namespace kiln::formats {

/// Reads bytes in order. Reading past the end throws `FormatError`.
class ByteReader {
public:
    /// The bytes must outlive the reader.
    explicit ByteReader(Bytes bytes) : rest_(bytes) {}

    /// Returns the number of unread bytes.
    std::size_t remaining() const { return rest_.size(); }

    /// Returns a view of the next `count` bytes, and moves past them.
    Bytes take(std::size_t count);

    /// Moves past the next `count` bytes.
    void skip(std::size_t count) { take(count); }

    /// Reads one byte.
    std::uint8_t byte() { return std::to_integer<std::uint8_t>(take(1)[0]); }

    /// Reads an unsigned little-endian number of up to 4 bytes.
    std::uint32_t little_endian(std::size_t size);

    /// Reads an unsigned big-endian number of up to 4 bytes.
    std::uint32_t big_endian(std::size_t size);

private:
    Bytes rest_;
};

}  // namespace kiln::formats
