#pragma once

#include <functional>

#include "formats/pack/pack_writer.h"
#include "kiln/pack_set.h"

namespace kiln::formats {

/// Compresses the entry with zstd, unless it would get no smaller.
void compress(OwnedEntry& entry);

/// Returns whether the size that a compressed entry states is the one in its zstd frame, and one
/// that a frame of that length can give. It is true for any other entry.
bool has_possible_size(const Entry& entry);

/// Returns the entry with plain bytes, which lie in `memory` if it was compressed.
Result<Entry> unpack(const Entry& entry, Buffer& memory);

/// Whether equal entries of this kind and size are stored once. What the link or a switch of
/// language reads is always there in place.
bool may_be_shared(Kind kind, std::uint64_t size);

/// Returns an entry that refers to the bytes of the original, under another name.
OwnedEntry shared_entry(std::string name, const Entry& original);

/// Calls `visit` with each entry that is neither shared nor removed, whether or not a later pack
/// replaces it.
void for_each_with_own_bytes(PackSet packs, const std::function<void(const Entry&)>& visit);

}  // namespace kiln::formats
