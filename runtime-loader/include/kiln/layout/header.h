// How an entry's header is stored, so that it can grow. To add a field, put it at the END of its
// header's struct, with the default that gives entries without it their old meaning. Once a field
// is released, its place and its default never change.
//
// A header is stored in one of two forms:
//
//   bare    | the first kBareSize bytes of the header | arrays |
//   sized   | kSizedHeaderMark, then zeros            | arrays | header | its size, in 4 bytes |
//
// The bare form is what Kiln 0.1 wrote, and is still written while each later field has its
// default. So a new field changes no entry that does not use it, and released games keep working.
// The sized form leaves out the trailing bytes that equal the defaults. It goes after the arrays
// because a writer knows only at the end which fields it needs. A header without a `kBareSize`
// is always sized.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "kiln/layout/bounds.h"

namespace kiln::layout {

/// The first bytes of an entry whose header is sized.
inline constexpr std::array<char, 8> kSizedHeaderMark{'K', 'S', 'I', 'Z', 'E', 'D', '\0', '\xff'};

/// Such an entry has this bit set beside its version, so that a 0.1 loader calls it too new.
inline constexpr std::uint8_t kHasSizedHeader = 0x80;

/// The size of a header's bare form, or 0 if it has none.
template <class Header>
inline constexpr std::size_t kBareSizeOf = 0;

template <class Header>
    requires(Header::kBareSize > 0)
inline constexpr std::size_t kBareSizeOf<Header> = Header::kBareSize;

/// Returns whether the entry that starts with these bytes has a sized header.
inline bool has_sized_header(Bytes front) {
    return front.size() >= kSizedHeaderMark.size() &&
           std::memcmp(front.data(), kSizedHeaderMark.data(), kSizedHeaderMark.size()) == 0;
}

/// Returns the size that a sized header states, given at least the last 4 bytes of its entry.
inline std::uint32_t stated_header_size(Bytes back) {
    std::uint32_t size = 0;
    std::memcpy(&size, back.last(sizeof size).data(), sizeof size);
    return size;
}

/// Does what `read_header` does, for an entry that is not all in memory. `front` and `back` are its
/// first and last bytes: the whole entry, or at least 8 more than the size of `Header`.
template <class Header>
Result<Header> read_header_from_ends(Bytes front, Bytes back) {
    constexpr std::size_t kBareSize = kBareSizeOf<Header>;
    static_assert(kBareSize <= sizeof(Header), "a released field is missing");
    Header header{};
    if (!has_sized_header(front)) {
        if (kBareSize == 0 || front.size() < kBareSize) {
            return Error::kDamaged;
        }
        std::memcpy(static_cast<void*>(&header), front.data(), kBareSize);
        return header;
    }
    const std::uint32_t size = stated_header_size(back);
    if (size > sizeof(Header)) {
        return Error::kTooNew;
    }
    if (size < kBareSize || size + sizeof size > back.size()) {
        return Error::kDamaged;
    }
    std::memcpy(static_cast<void*>(&header), back.last(size + sizeof size).data(), size);
    return header;
}

/// Returns a copy of an entry's header, in which each field that the entry lacks has its default.
/// It fails with `kTooNew` if the entry sets a field that this loader does not know, with
/// `kDamaged` if it is cut short, and with `kMisaligned` if it does not start at a multiple of
/// `kAlignment`.
template <class Header>
Result<Header> read_header(Bytes entry) {
    if (!is_aligned(entry.data())) {
        return Error::kMisaligned;
    }
    return read_header_from_ends<Header>(entry, entry);
}

}  // namespace kiln::layout
