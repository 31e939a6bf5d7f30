// Percentages, dates, times, lists and upper case against ICU, in each of its locales.
#include <gtest/gtest.h>
#include <unicode/gregocal.h>
#include <unicode/listformatter.h>
#include <unicode/numberformatter.h>
#include <unicode/smpdtfmt.h>
#include <unicode/uchar.h>

#include <random>

#include "kiln/format.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/grammar/number_style.h"
#include "pipeline/kinds/text/packing/table_packer.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/values/pattern_uses.h"
#include "pipeline/kinds/text/values/upper_case.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr TagId kValue("value");

std::vector<std::string> all_locales() {
    int count = 0;
    const icu::Locale* first = icu::Locale::getAvailableLocales(count);
    std::vector<std::string> tags;
    for (const icu::Locale& locale : std::span(first, count)) {
        UErrorCode status = U_ZERO_ERROR;
        tags.push_back(locale.toLanguageTag<std::string>(status));
    }
    return tags;
}

std::string utf8_of(const icu::UnicodeString& text) {
    std::string utf8;
    return text.toUTF8String(utf8);
}

/// A table whose one string is just a tag with this rule.
class OneValue {
public:
    OneValue(const DateLocale& locale, const TagRule& rule, bool is_upper = false) {
        TagRules rules;
        Segment tag{.kind = Segment::Kind::kTag,
                    .value = "value",
                    .type = rule.type,
                    .rule = &(rules.by_name["value"] = rule),
                    .format = rule.format};
        tag.use.is_upper = is_upper ? 1 : 0;
        const Row row{.id = LabelId("a")};
        Catalog catalog{.language = locale.language, .grammars = {{.language = locale.language}}};
        catalog.strings.push_back({.source_rows = {&row, 1},
                                   .forms = {{.row = &row, .markup = {tag}}},
                                   .grammar = catalog.grammars.data()});
        CatalogEdit edit(catalog);
        add_patterns(edit, rules, locale);
        PackedStrings packed;
        if (rule.type != TagType::kList) {
            packed.numbers = compile_number_style(locale.language, locale.digits);
        }
        if (is_upper) {
            packed.upper_case = compile_upper_case(locale.language);
        }
        TableIndex index(packed);
        pack_strings(edit.get(), rules, index, packed);
        bytes_ = strings_entry(locale.language, packed).bytes;
        table_ = *StringTable::open(bytes_);
        text_.resize(packed.format_buffer_size);
    }

    /// It fills a buffer of just the size that the build gives.
    std::string operator()(const Argument& argument) {
        const Formatted filled = format(table_, LabelId("a"), text_, {argument});
        return filled.error == Error::kNone ? std::string(filled.text) : describe(filled.error);
    }

private:
    Buffer bytes_;
    StringTable table_;
    std::string text_;
};

TagRule rule_of(TagType type, Notation notation) {
    return {.type = type, .format = {.notation = notation}, .max_items = 6};
}

TEST(Percentages, AreIcusInEachLocale) {
    for (const std::string& language : all_locales()) {
        const layout::NumberStyle style = compile_number_style(language, std::nullopt);
        const layout::NumberSigns signs = compile_number_signs(language, std::nullopt);
        const layout::PercentStyle percent = compile_percent_style(language, std::nullopt);
        for (const std::uint8_t decimals : std::array<std::uint8_t, 2>{0, 2}) {
            const auto theirs = icu::number::NumberFormatter::withLocale(icu_locale(language))
                                    .unit(icu::MeasureUnit::getPercent())
                                    .scale(icu::number::Scale::powerOfTen(2))
                                    .precision(icu::number::Precision::fixedFraction(decimals));
            const NumberFormat format{.least_decimals = decimals,
                                      .most_decimals = decimals,
                                      .notation = Notation::kPercent};
            for (const double number :
                 {0.0, 0.07, 0.285, -0.125, 1.0, 0.99995, 12.34, -1234567.891}) {
                UErrorCode status = U_ZERO_ERROR;
                ASSERT_EQ(NumberText(style, signs, {.real = number}, format, percent).text(),
                          utf8_of(theirs.formatDouble(number, status).toString(status)))
                    << language;
            }
        }
    }
}

/// Returns the moment of a day of the proleptic Gregorian calendar.
UDate moment_of(const Date& date, const Time& time) {
    UErrorCode status = U_ZERO_ERROR;
    static icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), status);
    calendar.setGregorianChange(U_DATE_MIN, status);
    calendar.clear();
    calendar.set(date.year, date.month - 1, date.day, time.hour, time.minute, time.second);
    return calendar.getTime(status);
}

/// Kiln has no Islamic calendar, and shows the plain year where a pattern has that of the week. It
/// puts Persian's full date into Persian's order.
std::unique_ptr<icu::DateFormat> icu_format(const std::string& language, Notation notation) {
    using Format = icu::DateFormat;
    const icu::Locale locale = icu_locale(language == "ar-SA" ? "ar-SA-u-ca-gregory" : language);
    const auto style = [&](Notation shortest) {
        return static_cast<Format::EStyle>(
            Format::kShort - (static_cast<int>(notation) - static_cast<int>(shortest)));
    };
    std::unique_ptr<Format> format(
        is_date(notation) ? Format::createDateInstance(style(Notation::kShortDate), locale)
                          : Format::createTimeInstance(style(Notation::kShortTime), locale));
    format->setTimeZone(*icu::TimeZone::getGMT());
    auto& simple = static_cast<icu::SimpleDateFormat&>(*format);
    if (icu::UnicodeString pattern; simple.toPattern(pattern).indexOf(u'Y') >= 0) {
        simple.applyPattern(pattern.findAndReplace(u"Y", u"y"));
    }
    if (icu::UnicodeString pattern;
        language.starts_with("fa") && simple.toPattern(pattern).startsWith(u"y MMMM") != 0) {
        simple.applyPattern(u"EEEE d MMMM y");
    }
    return format;
}

std::string icu_text(const icu::DateFormat& format, const Date& date, const Time& time = {}) {
    icu::UnicodeString text;
    return utf8_of(format.format(moment_of(date, time), text));
}

class EachLength : public ::testing::TestWithParam<Notation> {};

TEST_P(EachLength, OfDateOrTimeIsIcusInEachLocale) {
    std::mt19937 random(18);
    const auto from = [&](int least, int count) {
        return least + static_cast<int>(random() % count);
    };
    for (const std::string& language : all_locales()) {
        OneValue ours({language}, rule_of(TagType::kDate, GetParam()));
        const std::unique_ptr<icu::DateFormat> theirs = icu_format(language, GetParam());
        for (int turn = 0; turn < 26; ++turn) {
            const Date date{turn == 0 ? 9999 : from(1600, 800), turn % 12 + 1, from(1, 28)};
            const Time time =
                turn < 24 ? Time{turn, from(0, 60), from(0, 60)} : Time{12, 0, turn - 24};
            ASSERT_EQ(ours({kValue, date, time}), icu_text(*theirs, date, time)) << language;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Values, EachLength,
                         ::testing::Values(Notation::kShortDate, Notation::kMediumDate,
                                           Notation::kLongDate, Notation::kFullDate,
                                           Notation::kShortTime, Notation::kMediumTime));

TEST(Dates, FollowIcusPersianCalendarThroughTwoCycles) {
    OneValue ours({"fa"}, rule_of(TagType::kDate, Notation::kFullDate));
    const std::unique_ptr<icu::DateFormat> theirs = icu_format("fa", Notation::kFullDate);
    for (int year = 1990; year < 2056; ++year) {
        for (const int month : {2, 3, 9}) {
            for (Date date{year, month, 1}; is_valid(date); ++date.day) {
                ASSERT_EQ(ours({kValue, date}), icu_text(*theirs, date));
            }
        }
    }
    EXPECT_EQ(ours({kValue, Date{2031, 3, 5}}), "چهارشنبه ۱۴ اسفند ۱۴۰۹");
    EXPECT_EQ(ours({kValue, Date{1, 1, 1}}), icu_text(*theirs, {1, 1, 1}));
}

TEST(Dates, TakeTheProjectsCalendarAndDigits) {
    const TagRule rule = rule_of(TagType::kDate, Notation::kMediumDate);
    const Argument day(kValue, Date{2031, 3, 4});
    EXPECT_EQ(OneValue({"th"}, rule)(day), "4 มี.ค. 2574");
    EXPECT_EQ(OneValue({"th", {}, layout::Calendar::kGregorian}, rule)(day), "4 มี.ค. 2031");
    EXPECT_EQ(OneValue({"fa", text_settings::Digits::kLatin}, rule)(day), "13 اسفند 1409");
    EXPECT_EQ(OneValue({"qaa"}, rule)(day), "2031-03-04");
    OneValue english({"en"}, rule);
    EXPECT_EQ(english({kValue, Date{2000, 2, 29}}), "Feb 29, 2000");
    for (const Date date :
         {Date{2100, 2, 29}, Date{0, 1, 1}, Date{2031, 13, 1}, Date{INT_MIN, 1, 1}}) {
        EXPECT_EQ(english({kValue, date}), describe(Error::kBadArgument));
    }
}

TEST(Lists, AreIcusInEachLocale) {
    const std::vector<std::string> words{"Ada",  "Inés", "hijo",  "Hielo", "hiato",
                                         "hi",   "oro",  "Hotel", "8",     "11",
                                         "11 a", "110",  "דוד",   "ليلى",  "h"};
    std::mt19937 random(18);
    for (const std::string& language : all_locales()) {
        const bool has_rules = language.starts_with("es") || language.starts_with("he");
        for (const auto& [notation, type] : {std::pair(Notation::kAndList, ULISTFMT_TYPE_AND),
                                             std::pair(Notation::kOrList, ULISTFMT_TYPE_OR)}) {
            OneValue ours({language}, rule_of(TagType::kList, notation));
            UErrorCode status = U_ZERO_ERROR;
            const std::unique_ptr<icu::ListFormatter> theirs(icu::ListFormatter::createInstance(
                icu_locale(language), type, ULISTFMT_WIDTH_WIDE, status));
            for (int turn = 0; turn < (has_rules ? 140 : 7); ++turn) {
                std::vector<ListItem> items;
                std::vector<icu::UnicodeString> texts;
                while (std::ssize(items) < turn % 7) {
                    items.emplace_back(words[random() % words.size()]);
                    texts.push_back(icu::UnicodeString::fromUTF8(items.back().text()));
                }
                icu::UnicodeString text;
                ASSERT_EQ(ours({kValue, items}),
                          utf8_of(theirs->format(texts.data(), turn % 7, text, status)))
                    << language;
            }
        }
    }
}

std::string icu_upper(const std::string& text, const std::string& language) {
    return to_nfc(utf8_of(icu::UnicodeString::fromUTF8(text).toUpper(icu_locale(language))));
}

TEST(UpperCase, OfEachLetterIsIcus) {
    for (const char* language : {"en", "tr", "az", "el", "lt", "hy"}) {
        OneValue ours({language}, {.max_chars = 1}, true);
        for (char32_t character = ' '; character < 0x1f000; ++character) {
            if (u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_CASED) != 0) {
                std::string letter;
                append_character(letter, character);
                ASSERT_EQ(to_nfc(ours({kValue, letter})), icu_upper(letter, language))
                    << language << letter;
            }
        }
    }
}

TEST(UpperCase, OfWordsIsIcus) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> alphabets{
        {"el", {"α", "ά", "ι", "ί", "ϊ",       "ΐ",       "υ", "ύ", "ή", "Ή", "Ά",
                "ς", "μ", "ἄ", "ῆ", "ε\u0301", "ι\u0308", " ", "’", "a", "1"}},
        {"lt", {"i", "i\u0307\u0300", "į\u0307\u0301", "j\u0307\u0303", "e\u0307", "ž", " "}},
        {"tr", {"i", "ı", "İ", "ß", "ğ", " "}}};
    std::mt19937 random(18);
    for (const auto& [language, letters] : alphabets) {
        OneValue ours({language}, {.max_chars = 2000}, true);
        for (int turn = 0; turn < 3000; ++turn) {
            std::string text;
            for (int count = turn == 0 ? 1000 : turn % 7; count > 0; --count) {
                text += letters[random() % letters.size()];
            }
            // ICU 76 gives Greek another result if its accents are decomposed.
            const std::string given = language == "el" ? to_nfc(text) : text;
            ASSERT_EQ(to_nfc(ours({kValue, text})), icu_upper(given, language)) << text;
        }
    }
}

}  // namespace
}  // namespace kiln::pipeline
