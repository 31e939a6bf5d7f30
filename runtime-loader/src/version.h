#pragma once

#include <cstdint>

#include "kiln/layout/header.h"
#include "kiln/result.h"

namespace kiln {

/// Accepts every version from 1 to the newest that the loader knows.
inline Error check_version(std::uint32_t found, std::uint32_t newest) {
    if (found > newest) {
        return Error::kTooNew;
    }
    return found > 0 || found == newest ? Error::kNone : Error::kDamaged;
}

/// Does the same for an entry, whose version has a flag beside it.
inline Error check_entry_version(std::uint32_t found, std::uint32_t newest) {
    return check_version(found & ~std::uint32_t{layout::kHasSizedHeader}, newest);
}

}  // namespace kiln
