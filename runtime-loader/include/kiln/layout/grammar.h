#pragma once

#include <array>
#include <cstdint>

namespace kiln {

/// CLDR's plural categories.
enum class Plural : std::uint8_t { kZero, kOne, kTwo, kFew, kMany, kOther };

/// How a word ends when it is read in Korean, which decides the particle after it.
enum class Ending : std::uint8_t { kUnknown, kVowel, kRieul, kConsonant };

namespace layout {

/// What follows a range in a language's plural rules.
enum class PluralLink : std::uint8_t {
    kOrRange,  ///< Another range of the same test.
    kAndTest,  ///< Another test that must hold too.
    kEnd,      ///< Nothing: if all the tests held, the number is in this category.
};

/// Part of a test such as `n % 100 != 12..14`. A number that passes no rule is `kOther`.
struct PluralRange {
    std::uint32_t modulus = 0;  ///< 0 for the number itself.
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    std::uint8_t negated = 0;
    PluralLink link = PluralLink::kEnd;
    Plural category = Plural::kOther;
    std::uint8_t reserved = 0;
};

struct NumberStyle {
    std::array<char32_t, 10> digits{'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'};
    std::array<char32_t, 4> minus{'-'};  ///< With its direction marks, and zeros after it.
    char32_t separator = ',';
    std::uint8_t last_group = 0;  ///< In digits. 0 for no grouping.
    std::uint8_t other_groups = 0;
    std::uint8_t shortest_grouped = 0;  ///< Spanish writes 1234, but 12.345.
    std::uint8_t reserved = 0;
};

enum class Question : std::uint16_t {
    kCase,    ///< Is this the case that the inserting tag asks for? The value is a word.
    kPlural,  ///< Is the tag's number in this `Plural`?
    kGender,  ///< Has the tag's value this gender? The value is a word.
    kEnding,  ///< Has the tag's value one of these `Ending`s? The value has a bit for each.
};

struct Condition {
    Question question{};
    std::uint16_t tag = 0;
    std::uint32_t value = 0;
};

static_assert(sizeof(PluralRange) == 16 && sizeof(NumberStyle) == 64 && sizeof(Condition) == 8);

}  // namespace layout
}  // namespace kiln
