#include "formats/bytes/byte_reader.h"

#include <cassert>
#include <cstring>

#include "formats/bytes/format_error.h"

namespace kiln::formats {

Bytes ByteReader::take(std::size_t count) {
    if (count > rest_.size()) {
        throw_cut_short();
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
}

std::uint32_t ByteReader::little_endian(std::size_t size) {
    std::uint32_t value = 0;
    assert(size <= sizeof value);
    std::memcpy(&value, take(size).data(), size);
    return value;
}

std::uint32_t ByteReader::big_endian(std::size_t size) {
    std::uint32_t value = 0;
    for (const std::byte byte : take(size)) {
        value = value << 8 | std::to_integer<std::uint32_t>(byte);
    }
    return value;
}

}  // namespace kiln::formats
