// Words and numbers in the text formats of scenes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kiln/bytes.h"

namespace kiln::formats {

/// Returns a text file without its byte order mark, and as UTF-8 if it was UTF-16. `storage` holds
/// the text if it had to be converted.
std::string_view unmarked_text(Bytes file, std::string& storage);

/// Returns the text without the white space at its ends.
std::string_view trimmed(std::string_view text);

/// Returns the text with its ASCII letters in lower case.
std::string lowercase(std::string_view text);

/// Removes the first word and the white space before it. Returns the word, which is empty at the
/// end.
std::string_view take_word(std::string_view& text);

/// Removes the first line and its end, which may be that of any system. Returns the line.
std::string_view take_any_line(std::string_view& text);

/// Reads a number as exporters write it: perhaps with a plus sign or a decimal comma, or as
/// "1.#IND" for one that is not a number. Returns nothing for any other word.
std::optional<double> to_number(std::string_view word);

/// Like `to_number`, but ignores what follows the number, such as the suffix of "1.5f". Throws
/// `FormatError` for a word that does not start with one.
double require_number(std::string_view word, int line = 0);

/// Rounds a number to a float. One that is too large stays finite, and is still too large for a
/// scene.
float narrowed(double number);

/// Returns a number as an index below `count`. Throws `FormatError` if it is none, with `what` as
/// the thing that does not exist.
std::uint32_t require_index(double number, std::size_t count, std::string_view what, int line = 0);

}  // namespace kiln::formats
