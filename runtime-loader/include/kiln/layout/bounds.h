// The only place where packed bytes become typed ones. Every function checks its bounds, and what
// it returns points into the entry that it was given.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "kiln/bytes.h"
#include "kiln/layout/array.h"
#include "kiln/result.h"

namespace kiln::layout {

/// Returns whether the address is a multiple of `kAlignment`.
inline bool is_aligned(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address) % kAlignment == 0;
}

/// Returns whether the array is aligned, and lies within an entry of this size.
template <class T>
bool fits(Array<T> array, std::size_t entry_size) {
    const std::uint64_t end = array.offset + std::uint64_t{array.count} * sizeof(T);
    return array.offset % alignof(T) == 0 && end <= entry_size;
}

/// Returns whether each of the arrays `fits` the entry.
template <class... T>
bool all_fit(Bytes entry, Array<T>... arrays) {
    return (fits(arrays, entry.size()) && ...);
}

/// Returns the array's items, or none if it does not fit.
template <class T>
std::span<const T> view(Bytes entry, Array<T> array) {
    if (!fits(array, entry.size())) {
        return {};
    }
    return {reinterpret_cast<const T*>(entry.data() + array.offset), array.count};
}

/// Returns a copy of one item, or a default `T` if there is no such item. This is how a `Parallel`
/// array is read.
template <class T>
T item(Bytes entry, Array<T> array, std::size_t index) {
    const std::span<const T> items = view(entry, array);
    return index < items.size() ? items[index] : T();
}

/// Returns the text, or an empty one if it does not fit.
inline std::string_view view_text(Bytes entry, Text text) {
    const std::span<const char> letters = view(entry, text);
    return {letters.data(), letters.size()};
}

/// Copies a struct that never grows from the start of `bytes`. It fails with `kDamaged` if they are
/// too few, and with `kMisaligned` if they do not start at a multiple of `kAlignment`.
template <class Record>
Result<Record> read_record(Bytes bytes) {
    if (bytes.size() < sizeof(Record)) {
        return Error::kDamaged;
    }
    if (!is_aligned(bytes.data())) {
        return Error::kMisaligned;
    }
    Record record;
    std::memcpy(&record, bytes.data(), sizeof(Record));
    return record;
}

}  // namespace kiln::layout
