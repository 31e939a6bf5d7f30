#include "kiln/grammar.h"

#include <algorithm>

#include "utf8.h"

namespace kiln {
namespace {

using layout::Operand;

/// Appends zeros to a number. It drops the leading digits that would overflow, since plural rules
/// look only at the last digits, and at whether a number is small.
std::uint64_t with_zeros(std::uint64_t number, int count) {
    constexpr std::uint64_t kKept = 100'000'000'000'000'000;
    for (; count > 0; --count) {
        number = (number < kKept ? number : number % kKept + kKept) * 10;
    }
    return number;
}

/// What plural rules can test of a number.
class Operands {
public:
    explicit Operands(const RoundedNumber& number)
        : integer_(with_zeros(number.digits, number.exponent)),
          decimals_(number.decimals),
          trimmed_decimals_(std::max(-number.exponent, 0)) {
        for (int place = 0; place < trimmed_decimals_; ++place) {
            integer_ /= 10;
        }
        if (trimmed_decimals_ > 0) {
            trimmed_fraction_ = number.digits - with_zeros(integer_, trimmed_decimals_);
        }
    }

    bool lie_in(const layout::PluralRange& range) const {
        const std::uint64_t operand = get(range.operand);
        const std::uint64_t value = range.modulus == 0 ? operand : operand % range.modulus;
        return value >= range.low && value <= range.high &&
               (range.operand != Operand::kNumber || trimmed_decimals_ == 0);
    }

private:
    std::uint64_t get(Operand operand) const {
        switch (operand) {
            case Operand::kDecimals: return static_cast<std::uint64_t>(decimals_);
            case Operand::kTrimmedDecimals: return static_cast<std::uint64_t>(trimmed_decimals_);
            case Operand::kFraction:
                return with_zeros(trimmed_fraction_, decimals_ - trimmed_decimals_);
            case Operand::kTrimmedFraction: return trimmed_fraction_;
            default: return integer_;
        }
    }

    std::uint64_t integer_;
    int decimals_;
    int trimmed_decimals_;
    std::uint64_t trimmed_fraction_ = 0;
};

bool is_punctuation(char32_t character) {
    const char32_t lower = character | 0x20;
    if (character < 0x80) {
        return (lower < 'a' || lower > 'z') && (character < '0' || character > '9');
    }
    return (character >= 0x2000 && character <= 0x206f) ||
           (character >= 0x3000 && character <= 0x301f);
}

/// Hangul syllables cycle through 28 final consonants, of which the first is none. See section 3.12
/// of the Unicode Standard.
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
    return plural_of(rules, round_number({number, std::nullopt}, {}));
}

Plural plural_of(std::span<const layout::PluralRange> rules, const RoundedNumber& number) {
    if (number.kind != RoundedNumber::Kind::kFinite) {
        return Plural::kOther;
    }
    const Operands operands(number);
    bool all_hold = true;
    bool in_a_range = false;
    for (const layout::PluralRange& range : rules) {
        in_a_range = in_a_range || operands.lie_in(range);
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

void EndingFinder::add(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = take_utf8(text);
        if (is_punctuation(character)) {
            ending_ = character == '%' ? Ending::kVowel : ending_;  // It is read as 퍼센트.
            continue;
        }
        zeros_ = character == '0' ? zeros_ + 1 : 0;
        const bool is_digit = character >= '0' && character <= '9';
        ending_ = is_digit ? ending_of_digit(character, zeros_) : ending_of_letter(character);
    }
}

}  // namespace kiln
