#include "formats/pack/entry_builder.h"

#include <limits>

#include "formats/bytes/format_error.h"

namespace kiln::formats {

EntryBuilder::EntryBuilder(std::size_t bare_size, std::size_t expected_size)
    : bare_size_(bare_size) {
    bytes_.reserve(expected_size);
    bytes_.resize(std::max(bare_size, layout::kSizedHeaderMark.size()));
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

std::uint16_t EntryBuilder::store_header(Bytes header, Bytes defaults) {
    auto size = static_cast<std::uint32_t>(header.size());
    while (size > bare_size_ && header[size - 1] == defaults[size - 1]) {
        --size;
    }
    header = header.first(size);
    // A bare header that starts with a hash could look like the mark.
    if (bare_size_ > 0 && size == bare_size_ && !layout::has_sized_header(header)) {
        std::ranges::copy(header, bytes_.begin());
        return 0;
    }
    std::ranges::copy(bytes_in(layout::kSizedHeaderMark), bytes_.begin());
    add_bytes(header, 1);
    add_bytes(bytes_in(size), 1);
    return layout::kHasSizedHeader;
}

}  // namespace kiln::formats
