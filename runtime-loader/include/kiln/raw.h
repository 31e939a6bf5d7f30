#pragma once

#include "kiln/pack.h"

namespace kiln {

/// Bytes that Kiln does not look into: a copied file, or what a studio's own command wrote.
class Raw {
public:
    static constexpr Kind kKind = Kind::kRaw;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Raw> open(Bytes entry) { return Raw{entry}; }

    Bytes bytes;
};

}  // namespace kiln
