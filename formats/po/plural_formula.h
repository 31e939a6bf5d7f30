#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::formats {

/// Returns which msgstr serves `n`, by a header's field such as "nplurals=2; plural=(n != 1);".
/// Throws `FormatError` if the formula is not valid.
std::uint64_t plural_index(std::string_view plural_forms, std::uint64_t n);

}  // namespace kiln::formats
