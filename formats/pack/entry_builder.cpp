#include "formats/pack/entry_builder.h"

#include <limits>

#include "formats/bytes/format_error.h"

namespace kiln::formats {

EntryBuilder::EntryBuilder(std::size_t header_size, std::size_t expected_size) {
    bytes_.reserve(expected_size);
    bytes_.resize(header_size);
}

layout::Text EntryBuilder::add(std::string_view text) {
    return {add_bytes(bytes_of(text), 1), static_cast<std::uint32_t>(text.size())};
}

std::uint32_t EntryBuilder::add_bytes(Bytes bytes, std::size_t alignment) {
    const std::size_t offset = (bytes_.size() + alignment - 1) / alignment * alignment;
    if (offset + bytes.size() > std::numeric_limits<std::uint32_t>::max()) {
        throw FormatError("the result would be over 4 GB, the limit for one asset; split the file");
    }
    bytes_.resize(offset);
    append(bytes_, bytes);
    return static_cast<std::uint32_t>(offset);
}

}  // namespace kiln::formats
