// What the loader does without ICU, against ICU, for every language that it has.
#include <gtest/gtest.h>
#include <unicode/numberformatter.h>
#include <unicode/plurrule.h>

#include <random>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/grammar/number_style.h"
#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/kinds/text/spec/settings.h"

namespace kiln::pipeline {
namespace {

std::vector<std::string> language_tags(icu::StringEnumeration* names) {
    const std::unique_ptr<icu::StringEnumeration> owned(names);
    UErrorCode status = U_ZERO_ERROR;
    std::vector<std::string> tags;
    while (const char* name = names->next(nullptr, status)) {
        if (const icu::Locale locale(name); *locale.getVariant() == '\0') {
            tags.push_back(locale.toLanguageTag<std::string>(status));
        }
    }
    return tags;
}

std::vector<std::string> all_locales() {
    UErrorCode status = U_ZERO_ERROR;
    std::vector<std::string> tags = language_tags(icu::PluralRules::getAvailableLocales(status));
    int count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(locales, count)) {
        if (*locale.getVariant() == '\0') {
            tags.push_back(locale.toLanguageTag<std::string>(status));
        }
    }
    return tags;
}

std::vector<std::int64_t> test_numbers(int small_ones) {
    std::mt19937_64 random(3);
    std::vector<std::int64_t> numbers;
    for (int number = -3; number < small_ones; ++number) {
        numbers.push_back(number);
    }
    for (std::int64_t power = 10; power < 100'000'000'000; power *= 10) {
        for (const int factor : {1, 2, 4, 11, 21, 60, -1}) {
            numbers.push_back(power * factor);
        }
        numbers.push_back(static_cast<std::int64_t>(random() % power));
    }
    return numbers;
}

TEST(PluralRules, AgreeWithIcuInEveryLanguage) {
    const std::vector<std::int64_t> numbers = test_numbers(230);
    const std::vector<std::string> tags = all_locales();
    ASSERT_GT(tags.size(), 900);
    for (const std::string& tag : tags) {
        UErrorCode status = U_ZERO_ERROR;
        const std::unique_ptr<icu::PluralRules> theirs(
            icu::PluralRules::forLocale(icu_locale(tag), status));
        const PluralRules ours = compile_plural_rules(tag);
        for (const std::int64_t number : numbers) {
            std::string wanted;
            theirs->select(static_cast<double>(number)).toUTF8String(wanted);
            ASSERT_EQ(describe(plural_of(ours.ranges, number)), wanted) << tag << " " << number;
        }
    }
}

TEST(NumberStyles, AgreeWithIcuInEveryLanguage) {
    std::vector<std::int64_t> numbers = test_numbers(12);
    numbers.insert(numbers.end(), {INT64_MAX, INT64_MIN});
    for (const std::string& tag : all_locales()) {
        const auto theirs = icu::number::NumberFormatter::withLocale(icu_locale(tag));
        const layout::NumberStyle ours = compile_number_style(tag, std::nullopt);
        for (const std::int64_t number : numbers) {
            UErrorCode status = U_ZERO_ERROR;
            std::string wanted;
            theirs.formatInt(number, status).toString(status).toUTF8String(wanted);
            ASSERT_EQ(NumberText(ours, number).text(), wanted) << tag;
        }
    }
}

TEST(NumberStyles, TakeOtherDigitsOnRequest) {
    EXPECT_EQ(NumberText(compile_number_style("ar", text_settings::Digits::kLatin), 1234).text(),
              "1,234");
    EXPECT_EQ(NumberText(compile_number_style("th", text_settings::Digits::kNative), 12).text(),
              "๑๒");
}

TEST(SampleNumbers, ReachEveryCategoryThatARangeDoes) {
    std::mt19937 random(5);
    for (const char* language : {"ar", "br", "fr", "kw", "ru"}) {
        const PluralRules rules = compile_plural_rules(language);
        for (int round = 0; round < 20; ++round) {
            const auto least =
                static_cast<std::int64_t>(random() % 4 * 1'000'000 - random() % 2000);
            const auto most =
                static_cast<std::int64_t>(std::max<std::int64_t>(least, 0) + random() % 4000);
            std::set<Plural> all;
            for (std::int64_t number = least; number <= most; ++number) {
                all.insert(plural_of(rules.ranges, number));
            }
            std::set<Plural> sampled;
            for (const std::int64_t number : sample_numbers(least, most)) {
                sampled.insert(plural_of(rules.ranges, number));
            }
            ASSERT_EQ(sampled, all) << language << " " << least << " " << most;
        }
    }
}

}  // namespace
}  // namespace kiln::pipeline
