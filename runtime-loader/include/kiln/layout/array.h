// The files in this folder are the one definition of every packed byte; the build's writers use
// them too. No struct here has hidden padding. docs/pack-format.md explains how they fit together.
//
// A header grows at its end, as header.h describes. Any other struct is a record, which is used in
// place and never changes once it is released: it gains fields through a `Parallel` array.
#pragma once

#include <cstdint>

namespace kiln::layout {

/// `count` items that start `offset` bytes after the start of their entry.
template <class T>
struct Array {
    std::uint32_t offset = 0;
    std::uint32_t count = 0;
};

/// More fields for the records of another array: item `i` belongs to record `i`. It may be shorter
/// than that array or absent, and `item` then returns a default `T`. It goes at the end of the
/// entry's header. For records that lie within other records, use a `Parallel<Parallel<T>>`.
template <class T>
struct Parallel : Array<T> {};

/// UTF-8, with no terminator.
using Text = Array<char>;

}  // namespace kiln::layout
