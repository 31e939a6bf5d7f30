#include "pipeline/kinds/text/placeholders/value_formats.h"

#include <algorithm>
#include <array>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/kinds/text/placeholders/message_rows.h"
#include "pipeline/kinds/text/placeholders/percent_signs.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr ValueFormat kNotUnderstood{.is_understood = false};
constexpr NumberFormat kUsualNumber{.most_decimals = 3};
constexpr int kMostDecimals = 15;
constexpr int kMostDigits = 19;
constexpr int kWidest = 255;

ValueFormat number_format(const NumberFormat& format) {
    return {ValueFormat::Type::kNumber, format};
}

std::uint8_t up_to(int value, int most) {
    return static_cast<std::uint8_t>(std::clamp(value, 0, most));
}

/// Returns nothing unless the whole text is a number.
std::optional<int> whole_number(std::string_view text) {
    int number = 0;
    return formats::read_only_number(text, number) ? std::optional(number) : std::nullopt;
}

NumberFormat with_flags(const PrintfFormat& parts) {
    const auto has = [&](char flag) { return parts.flags.find(flag) != std::string_view::npos; };
    const Padding before = has('0') ? Padding::kZeros : Padding::kSpacesBefore;
    return {.grouped = has(',') || has('\''),
            .width = up_to(parts.width, kWidest),
            .padding = has('-') ? Padding::kSpacesAfter : before,
            .shows_plus = has('+')};
}

ValueFormat read_printf_format(std::string_view text) {
    const std::optional<PrintfFormat> parts = take_printf_format(text);
    if (!parts || !text.empty() || parts->has_star ||
        parts->flags.find('#') != std::string_view::npos) {
        return kNotUnderstood;
    }
    NumberFormat format = with_flags(*parts);
    switch (parts->conversion) {
        case 'x':
        case 'X':
            format.radix = parts->conversion == 'x' ? Radix::kLowerHex : Radix::kUpperHex;
            [[fallthrough]];
        case 'd':
        case 'i':
        case 'u':
            format.least_digits = up_to(parts->precision.value_or(1), kMostDigits);
            return number_format(format);
        case 'f':
        case 'F':
            format.least_decimals = up_to(parts->precision.value_or(6), kMostDecimals);
            format.most_decimals = format.least_decimals;
            return number_format(format);
        case 's':
        case '@':
        case 'v': return {ValueFormat::Type::kText, format, !parts->precision};
        default: return kNotUnderstood;
    }
}

/// Kiln has no percentage with a forced sign, or with zeros for padding.
ValueFormat as_percent(ValueFormat read) {
    if (!read.format || read.format->shows_plus || read.format->padding == Padding::kZeros) {
        return kNotUnderstood;
    }
    read.format->notation = Notation::kPercent;
    return read;
}

/// Reads a pattern such as "#,##0.0#" or "0.0%", which .NET, Java and ICU share.
ValueFormat read_decimal_pattern(std::string_view pattern) {
    if (pattern.ends_with("0%") || pattern.ends_with("#%")) {
        return as_percent(read_decimal_pattern(pattern.substr(0, pattern.size() - 1)));
    }
    const std::string_view whole = take_any_of(pattern, "#,0");
    const std::string_view fraction = take_sign(pattern, '.') ? take_any_of(pattern, "#0") : "";
    if (!pattern.empty() || (whole.empty() && fraction.empty())) {
        return kNotUnderstood;
    }
    const auto zeros = [](std::string_view it) {
        return static_cast<int>(std::ranges::count(it, '0'));
    };
    return number_format(
        {.grouped = whole.find(',') != std::string_view::npos,
         .least_digits = up_to(std::max(zeros(whole), 1), kMostDigits),
         .least_decimals = up_to(zeros(fraction), kMostDecimals),
         .most_decimals = up_to(static_cast<int>(fraction.size()), kMostDecimals)});
}

/// Reads what follows the colon: .NET's "N2" or "0.00", or Python's ".2f" or ",".
ValueFormat read_specifier(std::string_view text) {
    const std::optional<int> digits = whole_number(text.substr(text.empty() ? 0 : 1));
    const bool is_dotnet =
        starts_with_letter(text) && (digits || (text.size() == 1 && text[0] < 'a'));
    const char letter = is_dotnet ? static_cast<char>(text[0] | 0x20) : '?';
    if (letter == 'n' || letter == 'f' || letter == 'p') {
        const std::uint8_t decimals = up_to(digits.value_or(2), kMostDecimals);
        return number_format({.grouped = letter != 'f',
                              .least_decimals = decimals,
                              .most_decimals = decimals,
                              .notation = letter == 'p' ? Notation::kPercent : Notation::kPlain});
    }
    // Python's ".1%" gives a count of decimals, where .NET's "0.0%" gives a digit for each.
    if (text.ends_with('%') && !text.starts_with('0') && !text.starts_with('#')) {
        return as_percent(read_printf_format(std::string(text.substr(0, text.size() - 1)) + 'f'));
    }
    if (letter == 'd' || letter == 'x') {
        const char conversion = letter == 'd' ? letter : text[0];
        return read_printf_format("." + std::to_string(digits.value_or(1)) + conversion);
    }
    if (text == ",") {
        return number_format(kUsualNumber);
    }
    return text.empty() || starts_with_letter(text.substr(text.size() - 1))
               ? read_printf_format(text)
               : read_decimal_pattern(text);
}

/// ICU's long times name a time zone, which Kiln's lack.
ValueFormat read_date_format(std::string_view type, std::string_view style) {
    struct Known {
        std::string_view type;
        std::string_view style;
        Notation notation;
    };
    constexpr std::array kKnown{Known{"date", "short", Notation::kShortDate},
                                Known{"date", "medium", Notation::kMediumDate},
                                Known{"date", "long", Notation::kLongDate},
                                Known{"date", "full", Notation::kFullDate},
                                Known{"time", "short", Notation::kShortTime},
                                Known{"time", "medium", Notation::kMediumTime}};
    for (const Known& it : kKnown) {
        if (it.type == type && it.style == (style.empty() ? "medium" : style)) {
            return {ValueFormat::Type::kDate, NumberFormat{.notation = it.notation}};
        }
    }
    return kNotUnderstood;
}

/// Reads ", number", ", number, integer", ", number, percent", ", number, ::.00" and ", date,
/// long".
ValueFormat read_message_format(std::string_view text) {
    if (text.starts_with(kOffsetStyle)) {
        return number_format(
            {.most_decimals = kUsualNumber.most_decimals,
             .offset = whole_number(text.substr(kOffsetStyle.size())).value_or(0)});
    }
    take_any_of(text, ", ");
    const std::string_view type = take_identifier(text);
    take_any_of(text, ", ");
    if (type != "number") {
        return read_date_format(type, text);
    }
    if (text.empty() || text == "integer") {
        return number_format(text.empty() ? kUsualNumber : NumberFormat());
    }
    if (text == "percent") {
        return number_format({.notation = Notation::kPercent});
    }
    const bool is_skeleton = !take_any_of(text, ":").empty();
    ValueFormat read =
        is_skeleton && !text.starts_with('.') ? kNotUnderstood : read_decimal_pattern(text);
    if (read.format) {
        read.format->grouped = read.format->grouped || is_skeleton;
    }
    return read;
}

/// .NET has ",-10" for a width, and Java has ICU's ",number".
ValueFormat read_brace_format(std::string_view text) {
    if (text == "!s") {
        return {};
    }
    if (take_sign(text, ':')) {
        return read_specifier(text);
    }
    const std::size_t colon = text.find(':');
    const std::optional<int> width = whole_number(trim(text.substr(1, colon - 1)));
    if (!width) {
        return read_message_format(text);
    }
    ValueFormat read =
        colon == std::string_view::npos ? ValueFormat() : read_specifier(text.substr(colon + 1));
    NumberFormat format = read.format.value_or(NumberFormat{.grouped = false});
    format.width = up_to(std::abs(std::max(*width, -kWidest)), kWidest);
    format.padding = *width < 0 ? Padding::kSpacesAfter : Padding::kSpacesBefore;
    read.format = format;
    return read;
}

}  // namespace

ValueFormat read_value_format(const Placeholder& value) {
    if (value.format.empty()) {
        return {};
    }
    switch (value.syntax) {
        case Syntax::kPrintf: return read_printf_format(value.format);
        case Syntax::kBraces: return read_brace_format(value.format);
        case Syntax::kIcu: return read_message_format(value.format);
        default: return value.format == "number" ? number_format(kUsualNumber) : kNotUnderstood;
    }
}

}  // namespace kiln::pipeline
