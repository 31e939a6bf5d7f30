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

    /// Returns a view of the entry, for which it computes the id and the checksum.
    Entry view() const;
};

/// Returns a pack of the entries. Their order does not change its bytes. If two have the same kind
/// and id, the loader refuses the pack.
Buffer write_pack(std::vector<Entry> entries);
Buffer write_pack(std::span<const OwnedEntry> entries);

}  // namespace kiln::formats
