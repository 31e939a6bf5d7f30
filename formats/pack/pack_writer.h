#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/pack.h"

namespace kiln::formats {

/// An entry that owns its bytes.
struct OwnedEntry {
    Kind kind{};
    std::uint16_t version = 0;
    std::string name;
    Buffer bytes;
    Storage storage = Storage::kPlain;

    /// Computes the id and the checksum.
    Entry view() const;
};

/// The entries may come in any order, and give the same bytes. Two of one kind and id make a pack
/// that the loader refuses.
Buffer write_pack(std::vector<Entry> entries);
Buffer write_pack(std::span<const OwnedEntry> entries);

}  // namespace kiln::formats
