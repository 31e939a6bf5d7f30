#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kiln/bytes.h"

namespace kiln::formats {

/// A text file as UTF-8 without a byte order mark. It must be UTF-8, or have such a mark. Throws
/// `FormatError`, whose message ends with `mend`.
std::string decode_text_file(Bytes file, std::string_view mend);

/// A lone surrogate gives U+FFFD.
std::string utf16_to_utf8(std::u16string_view text);

/// By any of the names that ICU knows, such as "Shift_JIS", "cp1252" or "UTF-16LE".
bool is_encoding(const std::string& name);

bool is_ascii(std::string_view text);

/// Gives UTF-8, with U+FFFD for what the encoding lacks. Throws `FormatError` past 1 GB.
std::string decode_text(std::string_view bytes, const std::string& encoding);

/// Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode_text(std::string_view utf8, const std::string& encoding);

}  // namespace kiln::formats
