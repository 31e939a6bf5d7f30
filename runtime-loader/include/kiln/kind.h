#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace kiln {

/// What an entry holds; kiln/kind_table.h lists the constants. Entries of different kinds may have
/// the same name.
enum class Kind : std::uint16_t {
#define KILN_KIND(number, constant, ...) constant = (number),
#include "kiln/kind_table.h"
#undef KILN_KIND
    kIntermediate = 0xffff,  ///< Passed from one build step to the next, and never published.
};

/// Returns every kind that a pack can publish, by rising number. The array is static.
std::span<const Kind> all_kinds();

/// Returns the kind's name as `kiln list` prints it, or "unknown". The text is static.
const char* describe(Kind kind);

/// Returns the name of the type by which a game asks for an asset of this kind, such as
/// "TextureId". It is empty for a kind that is not `is_asset` in the table. The text is static.
std::string_view id_type_name(Kind kind);

}  // namespace kiln
