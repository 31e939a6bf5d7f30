// The style is read off numbers that ICU writes, which spares us its patterns and their fallbacks.
#include "pipeline/kinds/text/grammar/number_style.h"

#include <unicode/numberformatter.h>

#include <algorithm>

#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/spec/settings.h"

namespace kiln::pipeline {
namespace {

constexpr std::int64_t kLongNumber = 1'000'000'000'000;

std::u32string write(const icu::number::LocalizedNumberFormatter& formatter, std::int64_t number) {
    UErrorCode status = U_ZERO_ERROR;
    std::string utf8;
    formatter.formatInt(number, status).toString(status).toUTF8String(utf8);
    check_icu(status);
    return to_characters(utf8);
}

icu::number::LocalizedNumberFormatter formatter_for(const std::string& language,
                                                    std::optional<text_settings::Digits> digits) {
    return icu::number::NumberFormatter::withLocale(locale_with_digits(language, digits));
}

std::u32string digits_of(const icu::number::LocalizedNumberFormatter& formatter) {
    std::u32string digits;
    for (std::int64_t digit = 0; digit < 10; ++digit) {
        digits += write(formatter, digit).at(0);
    }
    return digits;
}

/// Sets a style's separator and its groups.
void read_grouping(const icu::number::LocalizedNumberFormatter& formatter,
                   std::u32string_view digits, layout::NumberStyle& style) {
    const auto without_affixes = [&](std::int64_t number) {
        const std::u32string text = write(formatter, number);
        const std::size_t first = text.find_first_of(digits);
        return text.substr(first, text.find_last_of(digits) + 1 - first);
    };
    const std::u32string grouped = without_affixes(kLongNumber);
    const std::size_t last = grouped.find_last_not_of(digits);
    if (last == std::u32string::npos) {
        return;
    }
    style.separator = grouped[last];
    style.last_group = static_cast<std::uint8_t>(grouped.size() - last - 1);
    style.other_groups =
        static_cast<std::uint8_t>(last - grouped.rfind(style.separator, last - 1) - 1);
    style.shortest_grouped = 1;
    for (std::int64_t number = 1; without_affixes(number).size() == style.shortest_grouped;
         number *= 10) {
        ++style.shortest_grouped;
    }
}

layout::Affixes affixes_around(char32_t digit, std::u32string_view text) {
    layout::Affixes affixes;
    const std::size_t at = text.find(digit);
    text.substr(0, at).copy(affixes.before.data(), affixes.before.size());
    text.substr(at + 1).copy(affixes.after.data(), affixes.after.size());
    return affixes;
}

}  // namespace

icu::Locale locale_with_digits(const std::string& language,
                               std::optional<text_settings::Digits> digits) {
    icu::Locale locale = icu_locale(language);
    UErrorCode status = U_ZERO_ERROR;
    if (digits) {
        locale.setKeywordValue("numbers",
                               digits == text_settings::Digits::kLatin ? "latn" : "native", status);
    }
    return locale;
}

layout::NumberSigns compile_number_signs(const std::string& language,
                                         std::optional<text_settings::Digits> digits) {
    const auto formatter = formatter_for(language, digits);
    const std::u32string plus_one = write(formatter.sign(UNUM_SIGN_ALWAYS), 1);
    layout::NumberSigns signs{
        .plus = {},
        .decimal = write(formatter.precision(icu::number::Precision::fixedFraction(1)), 1).at(1)};
    plus_one.copy(signs.plus.data(),
                  std::min(plus_one.find(write(formatter, 1).at(0)), signs.plus.size()));
    return signs;
}

layout::NumberStyle compile_number_style(const std::string& language,
                                         std::optional<text_settings::Digits> digits) {
    const auto formatter = formatter_for(language, digits);
    layout::NumberStyle style;
    const std::u32string all_digits = digits_of(formatter);
    all_digits.copy(style.digits.data(), style.digits.size());
    const std::u32string minus_one = write(formatter, -1);
    style.minus = {};
    minus_one.copy(style.minus.data(),
                   std::min(minus_one.find(style.digits[1]), style.minus.size()));
    read_grouping(formatter, all_digits, style);
    return style;
}

layout::PercentStyle compile_percent_style(const std::string& language,
                                           std::optional<text_settings::Digits> digits) {
    const auto plain = formatter_for(language, digits);
    const auto formatter = plain.unit(icu::MeasureUnit::getPercent());
    const std::u32string all_digits = digits_of(plain);
    layout::NumberStyle groups;
    read_grouping(formatter, all_digits, groups);
    return {.positive = affixes_around(all_digits[1], write(formatter, 1)),
            .negative = affixes_around(all_digits[1], write(formatter, -1)),
            .last_group = groups.last_group,
            .other_groups = groups.other_groups,
            .shortest_grouped = groups.shortest_grouped};
}

}  // namespace kiln::pipeline
