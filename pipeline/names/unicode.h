#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

bool is_utf8(std::string_view text);

/// Replaces each sequence of bytes that is not UTF-8 with U+FFFD.
std::string to_valid_utf8(std::string text);

std::string to_nfc(std::string text);

/// Also turns full-width letters and brackets into plain ones.
std::string to_nfkc(std::string_view text);

/// Lower case and NFC: the form in which names, labels and tags are compared and hashed.
std::string canonical(std::string_view name);

/// Removes the first character from a text that is not empty. A bad byte gives U+FFFD.
char32_t take_character(std::string_view& text);

void append_character(std::string& text, char32_t character);
std::size_t count_characters(std::string_view text);

/// The characters themselves, or those of one of ICU's sets in brackets, in which a space counts.
/// Sorted, and empty for a set that cannot be read.
std::u32string parse_characters(std::string_view text);

/// White space, no-break spaces included, and the invisible marks that pasting leaves behind.
bool is_blank(char32_t character);
std::string_view trim(std::string_view text);

/// Whether any character is not blank.
bool has_ink(std::string_view text);

/// Whether this can start a tag's name, and whether it can stand later in one.
bool is_letter(char32_t character);
bool is_name_character(char32_t character);

}  // namespace kiln::pipeline
