// The rules of a language, as the build compiled them from CLDR.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/layout/grammar.h"

namespace kiln {

/// CLDR's name for it, such as "few".
std::string_view describe(Plural plural);

/// The sign of the number does not matter.
Plural plural_of(std::span<const layout::PluralRange> rules, std::int64_t number);

/// A number as a language writes it.
class NumberText {
public:
    NumberText() = default;
    NumberText(const layout::NumberStyle& style, std::int64_t number, bool grouped = true);

    std::string_view text() const { return {bytes_.data(), size_}; }

private:
    void append(char32_t character);

    /// A sign of 4 characters, 19 digits and 18 separators, at 4 bytes each.
    std::array<char, 164> bytes_{};
    std::size_t size_ = 0;
};

/// Finds how a word ends in Korean. Punctuation is passed over, and digits are read as Sino-Korean
/// numbers. The ending of any other script is unknown.
class EndingFinder {
public:
    void add(std::string_view text);
    Ending ending() const { return ending_; }

private:
    Ending ending_ = Ending::kUnknown;
    std::size_t zeros_ = 0;
};

}  // namespace kiln
