#pragma once

#include <cstdint>
#include <vector>

#include "formats/fbx/records.h"

namespace kiln::formats::fbx {

/// Returns a record's array as doubles, whatever type it is stored as. The result is empty if the
/// record has no array. Throws `FormatError`.
std::vector<double> read_reals(const Record& record);

/// Returns a record's array as integers, by the rules of `read_reals`.
std::vector<std::int64_t> read_integers(const Record& record);

// What the parsers share with these.

/// Returns the size of an element of an array of this type, or 0 if the letter names no type.
std::size_t element_size(char type);

/// Reads an unsigned number of up to 8 bytes. The caller checks that the bytes are there.
std::uint64_t read_unsigned(const std::byte* bytes, std::size_t size, bool is_big_endian);

/// Returns a value that holds the number both as a real and as an integer.
Value real_value(double number);

/// Removes white space and comments from the front of the text.
void skip_blanks(std::string_view& text);

}  // namespace kiln::formats::fbx
