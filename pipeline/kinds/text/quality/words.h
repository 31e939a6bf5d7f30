// Characters and words, as far as the quality checks need to tell them apart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// Returns whether a character is a letter, a digit or a combining mark.
bool is_word_character(char32_t character);

/// Returns whether a character is of a script in which spaces do not part words from their
/// neighbors or their particles: Chinese, Japanese, Korean, Thai and the like.
bool is_unspaced(char32_t character);

/// Returns whether a character is a capital letter. A script without cases has none.
bool is_capital(char32_t character);

/// These return the first and the last character of a text, or 0 if it is empty.
char32_t first_character(std::string_view text);
char32_t last_character(std::string_view text);

/// Removes the next run of word characters, and all before it, from the text. The result is empty
/// if there is none.
std::string_view take_word(std::string_view& text);

/// Returns the words of a text that have two letters or more and are no part of an address, a path
/// or a name in code. In an unspaced script each three characters count as a word.
std::vector<std::string_view> plain_words(std::string_view text);

/// Returns a text in the form in which letter case, full-width forms and soft hyphens do not count.
std::string fold_case(std::string_view text);

}  // namespace kiln::pipeline
