#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/header.h"

namespace kiln::formats {

/// Padding has no value, so a compiler cannot turn a struct that has some into constant bytes.
template <class T>
concept HasNoPadding = requires {
    typename std::bool_constant<!std::bit_cast<std::array<signed char, sizeof(T)>>(T{}).empty()>;
};

/// Lays out one entry: its arrays in the order in which they are added, and its header as
/// kiln/layout/header.h describes. Adding throws `FormatError` once the entry outgrows 4 GB.
class EntryBuilder {
public:
    /// Starts an entry that will be finished with a `Header`. `expected_size` only spares copying.
    template <class Header>
    static EntryBuilder with_header(std::size_t expected_size = 0) {
        return EntryBuilder(layout::kBareSizeOf<Header>, expected_size);
    }

    template <class T>
    layout::Array<T> add(const std::vector<T>& items, std::size_t alignment = alignof(T)) {
        const std::uint32_t offset = add_bytes(std::as_bytes(std::span(items)), alignment);
        return {offset, static_cast<std::uint32_t>(items.size())};
    }

    layout::Text add(std::string_view text);

    /// Adds an array that a header has gained since its release. An empty one leaves the entry as
    /// it was before, whereas `add` would give it an offset.
    template <class T>
    layout::Array<T> add_optional(const std::vector<T>& items) {
        return items.empty() ? layout::Array<T>() : add(items);
    }

    /// Adds an item for each record of another array, leaving out the trailing defaults.
    template <class T>
    layout::Parallel<T> add_parallel(std::vector<T> items) {
        static_assert(HasNoPadding<T>, "fill the record's padding with a `reserved` field");
        const T blank{};
        while (!items.empty() && std::ranges::equal(bytes_in(items.back()), bytes_in(blank))) {
            items.pop_back();
        }
        return {add_optional(items)};
    }

    /// Stores the header in its shortest form, and gives the entry away.
    template <class View, class Header>
    OwnedEntry finish(std::string name, const Header& header) {
        // An older loader would not notice a field that later took the place of padding.
        static_assert(HasNoPadding<Header>, "fill the header's padding with a `reserved` field");
        static_assert(View::kVersion < layout::kHasSizedHeader);
        const Header blank{};
        const std::uint16_t flags = store_header(bytes_in(header), bytes_in(blank));
        return {View::kKind, static_cast<std::uint16_t>(View::kVersion | flags), std::move(name),
                std::move(bytes_)};
    }

private:
    EntryBuilder(std::size_t bare_size, std::size_t expected_size);

    template <class T>
    static Bytes bytes_in(const T& value) {
        return std::as_bytes(std::span(&value, 1));
    }

    std::uint32_t add_bytes(Bytes bytes, std::size_t alignment);

    /// Returns the flags that go beside the entry's version.
    std::uint16_t store_header(Bytes header, Bytes defaults);

    std::size_t bare_size_;
    Buffer bytes_;
};

}  // namespace kiln::formats
