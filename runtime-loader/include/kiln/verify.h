#pragma once

#include "kiln/pack.h"

namespace kiln {

/// Checks an entry's checksum and its structure, whatever its kind. Of one that is not stored
/// plainly, it checks the checksum alone.
[[nodiscard]] Error verify(const Entry& entry);

/// Checks every byte that `Pack::open` did not: each entry, and the padding between them.
[[nodiscard]] Error verify(const Pack& pack);

}  // namespace kiln
