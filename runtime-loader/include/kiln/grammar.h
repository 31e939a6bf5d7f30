// The rules of a language, as the build compiled them from CLDR.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/layout/grammar.h"

namespace kiln {

/// Returns CLDR's name for a plural category, such as "few". The text is static.
std::string_view describe(Plural plural);

/// Returns the category of a number under a language's rules. The sign does not matter.
Plural plural_of(std::span<const layout::PluralRange> rules, std::int64_t number);

/// Holds a number as a language writes it.
class NumberText {
public:
    /// Makes an empty text.
    NumberText() = default;

    /// Writes the number with the style's digits, and with its separators if `grouped`.
    NumberText(const layout::NumberStyle& style, std::int64_t number, bool grouped = true);

    /// Returns the UTF-8, which lies within this object.
    std::string_view text() const { return {bytes_.data(), size_}; }

private:
    void append(char32_t character);

    /// A sign of 4 characters, 19 digits and 18 separators, at 4 bytes each.
    std::array<char, 164> bytes_{};
    std::size_t size_ = 0;
};

/// Finds how a word ends in Korean. Punctuation is skipped, and digits are read as Sino-Korean
/// numbers. The ending of any other script is unknown.
class EndingFinder {
public:
    /// Reads the next piece of the word, in UTF-8. It keeps no pointer to the text.
    void add(std::string_view text);

    /// Returns the ending of what was read so far.
    Ending ending() const { return ending_; }

private:
    Ending ending_ = Ending::kUnknown;
    std::size_t zeros_ = 0;
};

}  // namespace kiln
