#pragma once

#include "formats/pack/pack_writer.h"

namespace kiln::formats {

/// Leaves an entry alone that would get no smaller.
void compress(OwnedEntry& entry);

/// Its bytes may lie in `memory`.
Result<Entry> unpack(const Entry& entry, Buffer& memory);

/// Whether equal entries of this kind and size are stored once. What the link or a switch of
/// language reads is always there in place.
bool may_be_shared(Kind kind, std::uint64_t size);

/// Stands under `name` for the original.
OwnedEntry shared_entry(std::string name, const Entry& original);

}  // namespace kiln::formats
