// Rounding a number, and writing it as a language does.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "kiln/layout/values.h"

namespace kiln {

/// A whole or a floating-point number.
struct Number {
    std::int64_t whole = 0;
    std::optional<double> real;  ///< If this is set, `whole` is not used.
};

/// How one use of a tag shows a number.
struct NumberFormat {
    bool grouped = true;
    std::uint8_t least_digits = 1;  ///< Before the decimal sign.

    /// A number is rounded to `most_decimals`, and then loses its trailing zeros down to
    /// `least_decimals`. A tag that is not for numbers shows up to 3 decimals, unless it sets a
    /// limit.
    std::uint8_t least_decimals = 0;
    std::uint8_t most_decimals = 0;

    /// The least number of characters. It holds for a text too, which is never padded with zeros.
    std::uint8_t width = 0;
    Padding padding = Padding::kSpacesBefore;

    bool shows_plus = false;
    Radix radix = Radix::kDecimal;

    /// This is subtracted before the number is shown, and before its plural is chosen. A form for
    /// one exact number goes by the number as it was passed.
    std::int32_t offset = 0;

    /// The digits and decimals of a percentage are those that it shows, and so is its plural.
    Notation notation = Notation::kPlain;

    friend auto operator<=>(const NumberFormat&, const NumberFormat&) = default;
};

/// A number as a format shows it: `digits` times ten to the power of `exponent`.
struct RoundedNumber {
    enum class Kind : std::uint8_t { kFinite, kInfinite, kNotANumber };

    Kind kind = Kind::kFinite;
    bool is_negative = false;
    std::uint64_t digits = 0;
    int exponent = 0;  ///< While it is negative, the last digit is not 0.
    int decimals = 0;  ///< Those that are shown, with any trailing zeros.
};

/// Subtracts a format's offset and rounds to its decimals. As in ICU, a tie rounds to the even
/// digit, and a floating-point number is taken as its decimal literal: 2.675 gives 2.68. Such a
/// number keeps 15 significant digits, or else all the whole ones that 64 bits hold.
RoundedNumber round_number(const Number& number, const NumberFormat& format);

/// Returns whether a number, rounded to a format's decimals, is `exact`. The offset does not count,
/// and 100% is 1.
bool is_exactly(const Number& number, NumberFormat format, std::int64_t exact);

/// The style that writes "-1234%".
inline constexpr layout::PercentStyle kPlainPercent;

/// Holds a number as a language writes it.
class NumberText {
public:
    /// Makes an empty text.
    NumberText() = default;

    /// Writes a whole number with the style's digits, and with its separators if `grouped`.
    NumberText(const layout::NumberStyle& style, std::int64_t number, bool grouped = true)
        : NumberText(style, {}, {number, std::nullopt}, {.grouped = grouped}) {}

    /// Writes any number in a format, but without the spaces of its padding. One that is not finite
    /// gives "∞" or "NaN". Only a percentage uses `percent`.
    NumberText(const layout::NumberStyle& style, const layout::NumberSigns& signs,
               const Number& number, const NumberFormat& format,
               const layout::PercentStyle& percent = kPlainPercent);

    /// Returns the UTF-8, which lies within this object.
    std::string_view text() const { return {bytes_.data(), size_}; }

private:
    void append_digits(const layout::NumberStyle& style, const layout::NumberSigns& signs,
                       const RoundedNumber& rounded, const NumberFormat& format);
    void append_sign(std::span<const char32_t> sign);
    void append(char32_t character);

    /// The largest percentage has 311 digits and up to 155 separators, at up to 4 bytes each.
    std::array<char, 2048> bytes_;
    std::size_t size_ = 0;
};

}  // namespace kiln
