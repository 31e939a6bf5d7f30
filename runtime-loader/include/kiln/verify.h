#pragma once

#include "kiln/pack.h"

namespace kiln {

/// Checks an entry's checksum and structure, whatever its kind. For an entry that is not stored
/// plainly, it checks the checksum alone. It fails with `kDamaged`, or with `kTooNew` for a kind or
/// a layout that this loader does not know.
[[nodiscard]] Error verify(const Entry& entry);

/// Checks every byte that `Pack::open` did not: each entry, and the padding between them. It
/// returns the first error that it finds.
[[nodiscard]] Error verify(const Pack& pack);

}  // namespace kiln
