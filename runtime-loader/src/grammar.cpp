#include "kiln/grammar.h"

#include <charconv>

#include "utf8.h"

namespace kiln {
namespace {

std::uint64_t magnitude(std::int64_t number) {
    const auto bits = static_cast<std::uint64_t>(number);
    return number < 0 ? 0 - bits : bits;
}

bool starts_group(const layout::NumberStyle& style, std::size_t digits_left) {
    if (digits_left <= style.last_group) {
        return digits_left == style.last_group;
    }
    return style.other_groups > 0 && (digits_left - style.last_group) % style.other_groups == 0;
}

bool is_punctuation(char32_t character) {
    const char32_t lower = character | 0x20;
    if (character < 0x80) {
        return (lower < 'a' || lower > 'z') && (character < '0' || character > '9');
    }
    return (character >= 0x2000 && character <= 0x206f) ||
           (character >= 0x3000 && character <= 0x301f);
}

/// The Unicode Standard, 3.12: the syllables run through 28 finals, of which the first is none.
Ending ending_of_letter(char32_t character) {
    constexpr char32_t kFirstSyllable = 0xac00;
    constexpr char32_t kLastSyllable = 0xd7a3;
    constexpr char32_t kFinals = 28;
    constexpr char32_t kFinalRieul = 8;
    if (character < kFirstSyllable || character > kLastSyllable) {
        return Ending::kUnknown;
    }
    const char32_t last = (character - kFirstSyllable) % kFinals;
    if (last == 0) {
        return Ending::kVowel;
    }
    return last == kFinalRieul ? Ending::kRieul : Ending::kConsonant;
}

/// A round number ends in the name of a power of ten, and of those only 조 ends in a vowel.
Ending ending_of_digit(char32_t digit, std::size_t zeros) {
    constexpr std::u32string_view kDigitNames = U"영일이삼사오육칠팔구";
    const bool is_trillions = zeros >= 12 && zeros < 16;
    return is_trillions ? Ending::kVowel : ending_of_letter(kDigitNames[digit - '0']);
}

}  // namespace

std::string_view describe(Plural plural) {
    switch (plural) {
        case Plural::kZero: return "zero";
        case Plural::kOne: return "one";
        case Plural::kTwo: return "two";
        case Plural::kFew: return "few";
        case Plural::kMany: return "many";
        default: return "other";
    }
}

Plural plural_of(std::span<const layout::PluralRange> rules, std::int64_t number) {
    const std::uint64_t whole = magnitude(number);
    bool all_hold = true;
    bool in_a_range = false;
    for (const layout::PluralRange& range : rules) {
        const std::uint64_t value = range.modulus == 0 ? whole : whole % range.modulus;
        in_a_range = in_a_range || (value >= range.low && value <= range.high);
        if (range.link == layout::PluralLink::kOrRange) {
            continue;
        }
        all_hold = all_hold && in_a_range == (range.negated == 0);
        in_a_range = false;
        if (range.link == layout::PluralLink::kEnd) {
            if (all_hold) {
                return range.category;
            }
            all_hold = true;
        }
    }
    return Plural::kOther;
}

NumberText::NumberText(const layout::NumberStyle& style, std::int64_t number, bool grouped) {
    for (const char32_t character : style.minus) {
        if (number < 0 && character != 0) {
            append(character);
        }
    }
    std::array<char, 20> digits{};
    const char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), magnitude(number)).ptr;
    const auto count = static_cast<std::size_t>(end - digits.data());
    grouped = grouped && style.last_group > 0 && count >= style.shortest_grouped;
    for (std::size_t index = 0; index < count; ++index) {
        if (grouped && index > 0 && starts_group(style, count - index)) {
            append(style.separator);
        }
        append(style.digits[static_cast<std::size_t>(digits[index] - '0')]);
    }
}

void NumberText::append(char32_t character) {
    constexpr std::array<char32_t, 4> kLeads{0, 0xc0, 0xe0, 0xf0};
    std::size_t followers = 0;
    for (const char32_t limit : {0x80U, 0x800U, 0x10000U}) {
        followers += character >= limit ? 1 : 0;
    }
    bytes_[size_++] = static_cast<char>(kLeads[followers] | character >> (6 * followers));
    while (followers-- > 0) {
        bytes_[size_++] = static_cast<char>(0x80 | (character >> (6 * followers) & 0x3f));
    }
}

void EndingFinder::add(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = take_utf8(text);
        if (is_punctuation(character)) {
            continue;
        }
        zeros_ = character == '0' ? zeros_ + 1 : 0;
        const bool is_digit = character >= '0' && character <= '9';
        ending_ = is_digit ? ending_of_digit(character, zeros_) : ending_of_letter(character);
    }
}

}  // namespace kiln
