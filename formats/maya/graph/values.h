#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::formats::maya {

enum class Encoding : std::uint8_t {
    kText,     ///< As in Maya ASCII.
    kStrings,  ///< Each ends in a zero.
    kDoubles,  ///< These four are big-endian.
    kFloats,
    kIntegers,
    kShorts,
    kUnknown,  ///< Binary data that only Maya can read.
};

/// An attribute's values, in the order in which Maya ASCII lists them. `Words` reads them.
struct Values {
    std::string_view bytes;
    Encoding encoding = Encoding::kText;
};

}  // namespace kiln::formats::maya
