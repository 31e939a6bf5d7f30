#pragma once

#include <array>
#include <cstdint>

#include "kiln/kind.h"
#include "kiln/layout/array.h"

namespace kiln::layout {

/// A member does not say where its bytes lie. So an edit of an asset leaves the list as it is, and
/// the list holds whichever patch or language has the asset.
struct GroupMember {
    std::uint64_t id = 0;  ///< The id of the name, usually without its language.

    /// The entry whose bytes it shared when it was built, or 0. This only spares a read.
    std::uint64_t original = 0;
    Kind kind{};
    std::array<std::uint16_t, 3> reserved{};
};

struct GroupHeader {
    Array<GroupMember> members;  ///< They are sorted by id and kind.

    /// 1 in an expansion's list for one of the game's groups. The list that it hides then counts
    /// too, since a patch or another expansion may have added to it.
    std::uint32_t is_addition = 0;
};

static_assert(sizeof(GroupMember) == 24);

}  // namespace kiln::layout
