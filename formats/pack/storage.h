#pragma once

#include "formats/pack/pack_writer.h"

namespace kiln::formats {

/// Compresses the entry with zstd, unless it would get no smaller.
void compress(OwnedEntry& entry);

/// Returns the entry with plain bytes, which lie in `memory` if it was compressed.
Result<Entry> unpack(const Entry& entry, Buffer& memory);

/// Whether equal entries of this kind and size are stored once. What the link or a switch of
/// language reads is always there in place.
bool may_be_shared(Kind kind, std::uint64_t size);

/// Returns an entry that refers to the bytes of the original, under another name.
OwnedEntry shared_entry(std::string name, const Entry& original);

}  // namespace kiln::formats
