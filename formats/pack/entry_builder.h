#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/array.h"

namespace kiln::formats {

/// Lays out one entry: room for its header, and then arrays in the order in which they are added.
class EntryBuilder {
public:
    explicit EntryBuilder(std::size_t header_size, std::size_t expected_size = 0);

    /// Throws `FormatError` once the entry outgrows its 32-bit offsets.
    template <class T>
    layout::Array<T> add(const std::vector<T>& items, std::size_t alignment = alignof(T)) {
        const std::uint32_t offset = add_bytes(std::as_bytes(std::span(items)), alignment);
        return {offset, static_cast<std::uint32_t>(items.size())};
    }

    layout::Text add(std::string_view text);

    template <class View, class Header>
    OwnedEntry finish(std::string name, const Header& header) {
        std::memcpy(bytes_.data(), &header, sizeof header);
        return {View::kKind, View::kVersion, std::move(name), std::move(bytes_)};
    }

private:
    std::uint32_t add_bytes(Bytes bytes, std::size_t alignment);

    Buffer bytes_;
};

}  // namespace kiln::formats
