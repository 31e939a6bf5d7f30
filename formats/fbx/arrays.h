#pragma once

#include <cstdint>
#include <vector>

#include "formats/fbx/records.h"

namespace kiln::formats::fbx {

/// A record's array, whatever type it is stored as; empty if it has none. Both throw `FormatError`.
std::vector<double> read_reals(const Record& record);
std::vector<std::int64_t> read_integers(const Record& record);

// What the parsers share with these.

/// 0 for a letter that names no array's type.
std::size_t element_size(char type);
std::uint64_t read_unsigned(const std::byte* bytes, std::size_t size, bool is_big_endian);
Value real_value(double number);

/// Removes white space and comments.
void skip_blanks(std::string_view& text);

}  // namespace kiln::formats::fbx
