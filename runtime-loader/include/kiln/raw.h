#pragma once

#include "kiln/pack.h"

namespace kiln {

/// A view of bytes that Kiln does not interpret: a copied file, or what a studio's own command
/// wrote. They lie in the pack, which must outlive the view.
class Raw {
public:
    static constexpr Kind kKind = Kind::kRaw;
    static constexpr std::uint16_t kVersion = 1;

    /// Wraps an entry's bytes, and never fails.
    static Result<Raw> open(Bytes entry) { return Raw{entry}; }

    Bytes bytes;
};

}  // namespace kiln
