// The only place where packed bytes become typed ones.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "kiln/bytes.h"
#include "kiln/layout/array.h"
#include "kiln/result.h"

namespace kiln {

inline bool is_aligned(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) % kAlignment == 0;
}

template <class T>
bool fits(layout::Array<T> array, std::size_t entry_size) {
    const std::uint64_t end = array.offset + std::uint64_t{array.count} * sizeof(T);
    return array.offset % alignof(T) == 0 && end <= entry_size;
}

template <class... T>
bool all_fit(Bytes entry, layout::Array<T>... arrays) {
    return (fits(arrays, entry.size()) && ...);
}

/// Empty if the array does not fit.
template <class T>
std::span<const T> view(Bytes entry, layout::Array<T> array) {
    if (!fits(array, entry.size())) {
        return {};
    }
    return {reinterpret_cast<const T*>(entry.data() + array.offset), array.count};
}

/// A default `T` if there is no such item.
template <class T>
T item(Bytes entry, layout::Array<T> array, std::size_t index) {
    const std::span<const T> items = view(entry, array);
    return index < items.size() ? items[index] : T();
}

inline std::string_view view_text(Bytes entry, layout::Text text) {
    const std::span<const char> letters = view(entry, text);
    return {letters.data(), letters.size()};
}

template <class Header>
Result<Header> read_header(Bytes entry) {
    if (entry.size() < sizeof(Header)) {
        return Error::kDamaged;
    }
    if (!is_aligned(entry.data())) {
        return Error::kMisaligned;
    }
    Header header;
    std::memcpy(&header, entry.data(), sizeof(Header));
    return header;
}

inline Error check_version(std::uint32_t found, std::uint32_t known) {
    if (found == known) {
        return Error::kNone;
    }
    return found > known ? Error::kTooNew : Error::kDamaged;
}

}  // namespace kiln
