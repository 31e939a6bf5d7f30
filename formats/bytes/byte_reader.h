#pragma once

#include <cstdint>

#include "kiln/bytes.h"

namespace kiln::formats {

/// Reads bytes in order. Reading past the end throws `FormatError`.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes) : rest_(bytes) {}

    std::size_t remaining() const { return rest_.size(); }
    Bytes take(std::size_t count);
    void skip(std::size_t count) { take(count); }

    std::uint8_t byte() { return std::to_integer<std::uint8_t>(take(1)[0]); }

    /// An unsigned number of up to 4 bytes.
    std::uint32_t little_endian(std::size_t size);
    std::uint32_t big_endian(std::size_t size);

private:
    Bytes rest_;
};

}  // namespace kiln::formats
