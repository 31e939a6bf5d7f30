// Number formats and plural rules against ICU, and the rules that belong to single strings.
#include <gtest/gtest.h>
#include <unicode/numberformatter.h>
#include <unicode/plurrule.h>

#include <cmath>
#include <cstdio>
#include <limits>
#include <random>

#include "kiln/format.h"
#include "kiln/layout/header.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/grammar/number_style.h"
#include "pipeline/kinds/text/packing/table_packer.h"
#include "pipeline/kinds/text/spec/settings.h"

namespace kiln::pipeline {
namespace {

using icu::number::LocalizedNumberFormatter;

std::vector<std::string> languages_with_plurals() {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::StringEnumeration> names(
        icu::PluralRules::getAvailableLocales(status));
    std::vector<std::string> tags;
    while (const char* name = names->next(nullptr, status)) {
        tags.push_back(icu::Locale(name).toLanguageTag<std::string>(status));
    }
    return tags;
}

LocalizedNumberFormatter icu_formatter(const std::string& language, const NumberFormat& format) {
    return icu::number::NumberFormatter::withLocale(icu_locale(language))
        .precision(
            icu::number::Precision::minMaxFraction(format.least_decimals, format.most_decimals))
        .integerWidth(icu::number::IntegerWidth::zeroFillTo(format.least_digits))
        .sign(format.shows_plus ? UNUM_SIGN_ALWAYS : UNUM_SIGN_AUTO);
}

std::string icu_text(const LocalizedNumberFormatter& formatter, double number) {
    UErrorCode status = U_ZERO_ERROR;
    std::string text;
    return formatter.formatDouble(number, status).toString(status).toUTF8String(text);
}

std::string english(const Number& number, const NumberFormat& format) {
    static const layout::NumberStyle kStyle = compile_number_style("en", std::nullopt);
    return std::string(NumberText(kStyle, {}, number, format).text());
}

/// Numbers with fractions, as ICU formats them. Its rules read only their digits.
struct ShownNumber {
    RoundedNumber ours;
    icu::number::FormattedNumber theirs;
    double value = 0;
};

std::vector<ShownNumber> shown_numbers() {
    std::vector<ShownNumber> numbers;
    for (const NumberFormat format : {NumberFormat{.least_decimals = 1, .most_decimals = 1},
                                      NumberFormat{.least_decimals = 2, .most_decimals = 2},
                                      NumberFormat{.most_decimals = 3}}) {
        const LocalizedNumberFormatter formatter = icu_formatter("en", format);
        for (const int whole : {0, 1, 2, 3, 5, 10, 11, 12, 21, 101, 1'000'000, -1}) {
            for (const double part : {0.0, 0.001, 0.01, 0.02, 0.1, 0.11, 0.13, 0.21, 0.4, 0.999}) {
                UErrorCode status = U_ZERO_ERROR;
                const double value = whole + part;
                numbers.push_back({round_number({.real = value}, format),
                                   formatter.formatDouble(value, status), value});
            }
        }
    }
    return numbers;
}

TEST(FractionRules, AgreeWithIcuInEveryLanguage) {
    const std::vector<ShownNumber> numbers = shown_numbers();
    const std::vector<std::string> languages = languages_with_plurals();
    ASSERT_GT(languages.size(), 200);
    for (const std::string& language : languages) {
        UErrorCode status = U_ZERO_ERROR;
        const std::unique_ptr<icu::PluralRules> theirs(
            icu::PluralRules::forLocale(icu_locale(language), status));
        const PluralRules ours = compile_plural_rules(language);
        for (const ShownNumber& number : numbers) {
            std::string wanted;
            theirs->select(number.theirs, status).toUTF8String(wanted);
            ASSERT_EQ(describe(plural_of(ours.full_ranges, number.ours)), wanted)
                << language << " " << number.value << " with " << number.ours.decimals;
        }
    }
}

TEST(FractionRules, ThatATagReachesAreAllFound) {
    for (const std::string& language : languages_with_plurals()) {
        const PluralRules rules = compile_plural_rules(language);
        for (std::uint8_t decimals = 1; decimals <= 2; ++decimals) {
            const TagRule tag{.type = TagType::kNumber,
                              .max = 12,
                              .format = {.least_decimals = decimals, .most_decimals = decimals}};
            const PluralReach reach = find_reach(tag, rules);
            for (int hundredths = 0; hundredths <= 1200; ++hundredths) {
                const RoundedNumber shown = round_number({.real = hundredths / 100.0}, tag.format);
                ASSERT_TRUE(reach.contains(plural_of(rules.full_ranges, shown)))
                    << language << " " << hundredths;
            }
        }
    }
}

TEST(OrdinalRules, AgreeWithIcuInEveryLanguage) {
    for (const std::string& language : languages_with_plurals()) {
        UErrorCode status = U_ZERO_ERROR;
        const std::unique_ptr<icu::PluralRules> theirs(
            icu::PluralRules::forLocale(icu_locale(language), UPLURAL_TYPE_ORDINAL, status));
        const PluralRules ours = compile_ordinal_rules(language);
        for (int number = 0; number <= 2000; number += number < 130 ? 1 : 10) {
            std::string wanted;
            theirs->select(number).toUTF8String(wanted);
            ASSERT_EQ(describe(plural_of(ours.full_ranges, number)), wanted)
                << language << " " << number;
        }
    }
}

TEST(NumberFormats, AgreeWithIcuInEveryLanguage) {
    int count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(locales, count)) {
        UErrorCode status = U_ZERO_ERROR;
        const auto language = locale.toLanguageTag<std::string>(status);
        const layout::NumberStyle style = compile_number_style(language, std::nullopt);
        const layout::NumberSigns signs = compile_number_signs(language, std::nullopt);
        for (const NumberFormat format :
             {NumberFormat{.least_digits = 2, .most_decimals = 3},
              NumberFormat{.least_decimals = 2, .most_decimals = 2, .shows_plus = true}}) {
            const LocalizedNumberFormatter theirs = icu_formatter(language, format);
            for (const double number : {0.0, 5.0, -0.125, 999.9996, 12345.678, -1234567.5}) {
                ASSERT_EQ(NumberText(style, signs, {.real = number}, format).text(),
                          icu_text(theirs, number))
                    << language;
            }
        }
    }
}

TEST(NumberFormats, RoundAsIcuDoes) {
    std::mt19937_64 random(14);
    for (std::uint8_t decimals = 0; decimals <= 6; ++decimals) {
        const NumberFormat format{.most_decimals = decimals};
        const LocalizedNumberFormatter theirs = icu_formatter("en", format);
        for (int round = 0; round < 2000; ++round) {
            // Each lies on a half, or on the double next to one.
            const auto units = static_cast<double>(random() % 100'000'000 >> random() % 27);
            const double half = (units * 10 + 5) / std::pow(10.0, decimals + 1);
            for (const double number :
                 {half, -std::nextafter(half, 0), std::nextafter(half, 1e9)}) {
                ASSERT_EQ(english({.real = number}, format), icu_text(theirs, number));
            }
        }
    }
}

TEST(NumberFormats, TakeAnyValue) {
    using Limits = std::numeric_limits<double>;
    const NumberFormat format{.least_decimals = 1, .most_decimals = 1};
    const LocalizedNumberFormatter theirs = icu_formatter("en", format);
    const PluralRules french = compile_plural_rules("fr");
    for (const double number : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), 1e15,
                                9007199254740991.0, 1e19, -2.5e40, 1e308}) {
        EXPECT_EQ(english({.real = number}, format), icu_text(theirs, number));
        EXPECT_EQ(plural_of(french.full_ranges, round_number({.real = number}, format)),
                  Plural::kOther);
    }
    EXPECT_EQ(english({.real = Limits::denorm_min()}, format), "0.0");
    EXPECT_EQ(english({.real = Limits::max()}, {.grouped = false}).size(), 309);
    EXPECT_EQ(english({INT64_MIN}, {.grouped = false, .offset = 1}), "-9223372036854775809");
}

TEST(NumberFormats, PadWithZerosAndWriteHexadecimalAsPrintfDoes) {
    const auto printed = [](const char* pattern, auto value) {
        std::array<char, 32> text{};
        return std::string(text.data(), std::snprintf(text.data(), text.size(), pattern, value));
    };
    NumberFormat format{.grouped = false, .width = 7, .padding = Padding::kZeros};
    EXPECT_EQ(english({-42}, format), printed("%07d", -42));
    format.radix = Radix::kUpperHex;
    EXPECT_EQ(english({48879}, format), printed("%07X", 48879));
    EXPECT_EQ(english({48879}, {.radix = Radix::kLowerHex}), printed("%x", 48879));
    format = {false, 1, 2, 2, 8, Padding::kZeros, true};
    EXPECT_EQ(english({.real = 3.14159}, format), printed("%+08.2f", 3.14159));
}

TEST(OwnPluralRules, AreReadInCldrsSyntax) {
    const PluralRules rules = parse_plural_rules(
        "one: n = 1; few: n % 10 = 2..4 and n % 100 != 12..14 or n = 0,4294967295; many:");
    EXPECT_EQ(rules.categories,
              (std::set{Plural::kOne, Plural::kFew, Plural::kMany, Plural::kOther}));
    for (const auto& [number, name] : std::map<std::int64_t, std::string>{
             {0, "few"}, {1, "one"}, {12, "other"}, {22, "few"}, {4294967295, "few"}}) {
        EXPECT_EQ(describe(plural_of(rules.ranges, number)), name) << number;
    }
    for (const char* text : {"n = 1", "one: n", "one: x = 1", "one: n = 4294967296", "one: n ="}) {
        EXPECT_THROW(parse_plural_rules(text), std::invalid_argument) << text;
    }
    const PluralRules rare = parse_plural_rules("two: n = 7777");
    EXPECT_TRUE(find_reach(plain_rule(TagType::kNumber), rare).contains(Plural::kTwo));
}

/// An English table from rows and rules that no kiln.toml could give.
class OwnRules : public ::testing::Test {
protected:
    void add(std::string_view label, std::string_view text, std::string_view plural_rules = "") {
        rows.rows.push_back(labelled_row(label));
        rows.rows.back().text = text;
        rows.rows.back().plural_rules = plural_rules;
    }

    void compile() {
        Options options;
        options.admit(text_settings::kLanguageGenders);
        options.admit(text_settings::kLanguageCases);
        Chain chain;
        chain.emplace_back(LanguageFiles{"en", {rows}}, faults);
        TableIndex index(packed);
        pack_strings(read_catalog(chain, rules, options, faults), rules, index, packed);
        bytes = strings_entry("en", packed).bytes;
    }

    std::string fill(const char* label, Arguments arguments) {
        std::string text(packed.format_buffer_size, '\0');
        const Formatted filled = format(*StringTable::open(bytes), LabelId(label), text, arguments);
        EXPECT_EQ(filled.error, Error::kNone) << label;
        return std::string(filled.text);
    }

    const TagId n{"n"};
    Rows rows{.file = "en.txt"};
    TagRules rules;
    std::vector<Diagnostic> faults;
    PackedStrings packed;
    Buffer bytes;
};

TEST_F(OwnRules, AWidthPadsTextsAndNumbers) {
    rules.by_name["n"] = {.type = TagType::kNumber, .max = 9, .format = {.width = 40}};
    rules.by_name["t"] = {.format = {.width = 5, .padding = Padding::kSpacesAfter}};
    add("Row", "<t>|<n>");
    compile();
    EXPECT_EQ(fill("Row", {{TagId("t"), "Zoë"}, {n, 7}}), "Zoë  |" + std::string(39, ' ') + "7");
    EXPECT_TRUE(fill("Row", {{TagId("t"), 0.12345}, {n, 7}}).starts_with("0.123|"));
}

TEST_F(OwnRules, AFallbackFillsATagThatGetsNoArgument) {
    rules.by_name["count"] = {.type = TagType::kNumber};
    rules.by_name["n"] = {.type = TagType::kNumber, .fallback_tag = "count", .spelling = "%d"};
    add("Files#one", "a file");
    add("Files#other", "<n> files");
    compile();
    EXPECT_EQ(fill("Files", {{TagId("count"), 3}}), "3 files");
    EXPECT_EQ(fill("Files", {{TagId("count"), 3}, {n, 8}}), "8 files");
    EXPECT_TRUE(layout::has_sized_header(bytes));
}

TEST_F(OwnRules, AnOpenChoiceTakesAnyWordAndNeedsARowForTheRest) {
    rules.by_name["n"] = {.type = TagType::kChoice, .is_open = true};
    add("Who#n=female", "She");
    add("Who", "They");
    add("Bad#n=female", "She");
    compile();
    EXPECT_EQ(fill("Who", {{n, "Female"}}), "She");
    EXPECT_EQ(fill("Who", {{n, "robot"}}), "They");
    ASSERT_EQ(faults.size(), 1);
    EXPECT_EQ(faults[0].message, "there is no text for \"Bad\"; fill in that row");
}

TEST_F(OwnRules, PluralRulesOfAStringAreStoredOnceAndNeedNoNewLoader) {
    rules.by_name["n"] = {.type = TagType::kNumber};
    add("A#one", "<n> a", "one: n = 0..1");
    add("A#other", "<n> as", "one: n = 0..1");
    add("B#one", "<n> b", "one: n=0..1");
    add("B#other", "<n> bs", "one: n=0..1");
    add("C#one", "<n> c");
    add("C#other", "<n> cs");
    compile();
    EXPECT_TRUE(faults.empty());
    EXPECT_EQ(fill("A", {{n, 0}}) + fill("B", {{n, 0}}) + fill("C", {{n, 0}}), "0 a0 b0 cs");
    EXPECT_EQ(packed.plural_rules.size(), 2);
    EXPECT_FALSE(layout::has_sized_header(bytes));
}

}  // namespace
}  // namespace kiln::pipeline
