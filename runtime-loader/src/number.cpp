#include "kiln/number.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "utf8.h"

namespace kiln {
namespace {

/// A double holds any 15 digits, and the half after them.
constexpr double kMostUnits = 1e15;

/// Larger powers of ten are not exact in a double.
constexpr int kMostScaledDecimals = 22;

/// A percentage shows a number's first two decimals before its own decimal sign.
constexpr int kPercentPlaces = 2;

/// Subtracts in sign and magnitude, which cannot overflow.
RoundedNumber subtract_whole(std::int64_t number, std::int64_t offset) {
    const std::uint64_t difference =
        static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(offset);
    return {.is_negative = number < offset,
            .digits = number < offset ? 0 - difference : difference};
}

/// Rounds `size * scale` to a whole number, and a tie to the even one. The division gives the same
/// double as the tie's decimal literal would, so no digits need printing.
std::uint64_t round_half_even(double size, double scale) {
    const double below = std::floor(size * scale);
    const double half = (below + 0.5) / scale;
    const auto units = static_cast<std::uint64_t>(below);
    return units + (size > half || (size == half && units % 2 != 0) ? 1 : 0);
}

RoundedNumber round_real(double number, int most_decimals) {
    RoundedNumber rounded{.is_negative = std::signbit(number) && !std::isnan(number)};
    const double size = std::fabs(number);
    if (!std::isfinite(number)) {
        rounded.kind =
            std::isnan(number) ? RoundedNumber::Kind::kNotANumber : RoundedNumber::Kind::kInfinite;
    } else if (size >= 1e19) {
        rounded.exponent = static_cast<int>(std::log10(size)) - 14;
        rounded.digits = round_half_even(size / std::pow(10.0, rounded.exponent), 1);
    } else if (size >= 0x1p52) {  // From here on, every double is whole.
        rounded.digits = static_cast<std::uint64_t>(size);
    } else {
        double scale = 1;
        while (-rounded.exponent < std::min(most_decimals, kMostScaledDecimals) &&
               size * scale * 10 < kMostUnits) {
            scale *= 10;
            --rounded.exponent;
        }
        rounded.digits = round_half_even(size, scale);
    }
    for (; rounded.exponent < 0 && rounded.digits % 10 == 0; ++rounded.exponent) {
        rounded.digits /= 10;
    }
    return rounded;
}

/// The digits of a rounded number, by their places.
class Digits {
public:
    Digits(const RoundedNumber& number, Radix radix) : exponent_(number.exponent) {
        const int base = radix == Radix::kDecimal ? 10 : 16;
        char* const first = digits_.data();
        count_ = static_cast<int>(
            std::to_chars(first, first + digits_.size(), number.digits, base).ptr - first);
    }

    /// Returns how many digits stand before the decimal sign.
    int whole_count() const { return std::max(count_ + exponent_, 1); }

    /// Returns a digit in ASCII. Place 0 holds the ones, and -1 the tenths.
    char at(int place) const {
        const int index = count_ - 1 - (place - exponent_);
        return index >= 0 && index < count_ ? digits_[static_cast<std::size_t>(index)] : '0';
    }

private:
    std::array<char, 20> digits_{};
    int count_ = 0;
    int exponent_;
};

char32_t digit_character(char digit, Radix radix, const layout::NumberStyle& style) {
    if (radix == Radix::kDecimal) {
        return style.digits[static_cast<std::size_t>(digit - '0')];
    }
    return static_cast<char32_t>(radix == Radix::kUpperHex && digit > '9' ? digit - 'a' + 'A'
                                                                          : digit);
}

/// Returns whether a separator follows the digit at this place.
bool ends_group(const layout::NumberStyle& style, int place) {
    if (place <= style.last_group) {
        return place == style.last_group;
    }
    return style.other_groups > 0 && (place - style.last_group) % style.other_groups == 0;
}

int count_separators(const layout::NumberStyle& style, int whole_count) {
    int count = 0;
    for (int place = 1; place < whole_count; ++place) {
        count += ends_group(style, place) ? 1 : 0;
    }
    return count;
}

/// A table whose tags have no decimals stores no sign, yet a game can pass 1.5 for a text.
char32_t decimal_sign(const layout::NumberStyle& style, const layout::NumberSigns& signs) {
    constexpr char32_t kApostrophe = 0x2019;
    constexpr char32_t kArabicSeparator = 0x66c;
    constexpr char32_t kArabicDecimalSign = 0x66b;
    if (signs.decimal != 0) {
        return signs.decimal;
    }
    if (style.separator == kArabicSeparator) {
        return kArabicDecimalSign;
    }
    return style.separator == ',' || style.separator == kApostrophe ? '.' : ',';
}

}  // namespace

RoundedNumber round_number(const Number& number, const NumberFormat& format) {
    const bool is_decimal = format.radix == Radix::kDecimal;
    const int shift = format.notation == Notation::kPercent ? kPercentPlaces : 0;
    RoundedNumber rounded = number.real ? round_real(*number.real - format.offset,
                                                     is_decimal ? format.most_decimals + shift : 0)
                                        : subtract_whole(number.whole, format.offset);
    rounded.exponent += rounded.digits != 0 ? shift : 0;
    rounded.decimals = is_decimal ? std::max<int>(format.least_decimals, -rounded.exponent) : 0;
    return rounded;
}

bool is_exactly(const Number& number, NumberFormat format, std::int64_t exact) {
    format.offset = 0;
    RoundedNumber rounded = round_number(number, format);
    if (format.notation == Notation::kPercent && rounded.digits != 0) {
        rounded.exponent -= kPercentPlaces;
    }
    const RoundedNumber wanted = subtract_whole(exact, 0);
    return rounded.kind == RoundedNumber::Kind::kFinite && rounded.exponent == 0 &&
           rounded.digits == wanted.digits &&
           (rounded.is_negative == wanted.is_negative || exact == 0);
}

NumberText::NumberText(const layout::NumberStyle& style, const layout::NumberSigns& signs,
                       const Number& number, const NumberFormat& format,
                       const layout::PercentStyle& percent) {
    const RoundedNumber rounded = round_number(number, format);
    if (format.notation != Notation::kPercent) {
        if (rounded.is_negative || format.shows_plus) {
            append_sign(rounded.is_negative ? style.minus : signs.plus);
        }
        append_digits(style, signs, rounded, format);
        return;
    }
    layout::NumberStyle own = style;
    own.last_group = percent.last_group;
    own.other_groups = percent.other_groups;
    own.shortest_grouped = percent.shortest_grouped;
    const layout::Affixes& affixes = rounded.is_negative ? percent.negative : percent.positive;
    append_sign(affixes.before);
    append_digits(own, signs, rounded, format);
    append_sign(affixes.after);
}

void NumberText::append_digits(const layout::NumberStyle& style, const layout::NumberSigns& signs,
                               const RoundedNumber& rounded, const NumberFormat& format) {
    if (rounded.kind != RoundedNumber::Kind::kFinite) {
        const std::u32string_view name =
            rounded.kind == RoundedNumber::Kind::kInfinite ? U"\u221e" : U"NaN";
        std::for_each(name.begin(), name.end(), [&](char32_t it) { append(it); });
        return;
    }
    const Radix radix = rounded.exponent == 0 ? format.radix : Radix::kDecimal;
    const Digits digits(rounded, radix);
    const int whole_count = std::max<int>(digits.whole_count(), format.least_digits);
    const bool grouped = format.grouped && radix == Radix::kDecimal && style.last_group > 0 &&
                         whole_count >= style.shortest_grouped;
    if (format.padding == Padding::kZeros) {
        int length = (rounded.is_negative || format.shows_plus ? 1 : 0) + whole_count;
        length += grouped ? count_separators(style, whole_count) : 0;
        length += rounded.decimals > 0 ? rounded.decimals + 1 : 0;
        for (; length < format.width; ++length) {
            append(digit_character('0', radix, style));
        }
    }
    for (int place = whole_count - 1; place >= -rounded.decimals; --place) {
        if (place == -1) {
            append(decimal_sign(style, signs));
        }
        append(digit_character(digits.at(place), radix, style));
        if (grouped && ends_group(style, place)) {
            append(style.separator);
        }
    }
}

void NumberText::append_sign(std::span<const char32_t> sign) {
    for (const char32_t character : sign) {
        if (character != 0) {
            append(character);
        }
    }
}

void NumberText::append(char32_t character) {
    if (size_ + kLongestUtf8 <= bytes_.size()) {
        size_ += put_utf8(character, bytes_.data() + size_);
    }
}

}  // namespace kiln
