#include <unicode/calendar.h>
#include <unicode/fpositer.h>
#include <unicode/smpdtfmt.h>
#include <unicode/timezone.h>
#include <unicode/ures.h>

#include <map>
#include <memory>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/grammar/number_style.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/tags/tag_rules.h"
#include "pipeline/kinds/text/values/value_pattern.h"

namespace kiln::pipeline {
namespace {

using layout::Calendar;

/// This is in 2023. Any day serves whose year has four digits in each calendar.
constexpr UDate kSomeDay = 1.7e12;

/// Formatting a number of one digit shows how many digits its field is padded to.
constexpr int kOneDigit = 5;

/// The year 9999 is 10542 in the Buddhist calendar.
const TagRule kYearRule{.type = TagType::kNumber, .max = 10542, .spelling = "a date"};
const TagRule kTwoDigitRule{.type = TagType::kNumber, .max = 99, .spelling = "a date or a time"};

Calendar usual_calendar(const icu::Locale& locale) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::Calendar> calendar(
        icu::Calendar::createInstance(*icu::TimeZone::getGMT(), locale, status));
    check_icu(status);
    for (const auto& [name, known] : text_settings::kCalendars) {
        if (name == calendar->getType()) {
            return known;
        }
    }
    return Calendar::kGregorian;
}

icu::Locale with_calendar(icu::Locale locale, Calendar calendar) {
    UErrorCode status = U_ZERO_ERROR;
    for (const auto& [name, known] : text_settings::kCalendars) {
        if (known == calendar) {
            locale.setKeywordValue("calendar", std::string(name), status);
        }
    }
    check_icu(status);
    return locale;
}

icu::DateFormat* create_format(const icu::Locale& locale, Notation notation) {
    using Format = icu::DateFormat;
    switch (notation) {
        case Notation::kShortTime: return Format::createTimeInstance(Format::kShort, locale);
        case Notation::kMediumTime: return Format::createTimeInstance(Format::kMedium, locale);
        case Notation::kMediumDate: return Format::createDateInstance(Format::kMedium, locale);
        case Notation::kLongDate: return Format::createDateInstance(Format::kLong, locale);
        case Notation::kFullDate: return Format::createDateInstance(Format::kFull, locale);
        default: return Format::createDateInstance(Format::kShort, locale);
    }
}

bool has_cldr_data(const icu::Locale& locale) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUResourceBundlePointer bundle(
        ures_open(nullptr, locale.getBaseName(), &status));
    return U_SUCCESS(status) != 0 && status != U_USING_DEFAULT_WARNING;
}

/// Some versions of CLDR give Persian the root's full pattern in its own calendar, which reads
/// backwards. The language's Gregorian pattern has the right order.
void replace_root_pattern(icu::DateFormat& format, const icu::Locale& locale) {
    auto* own = dynamic_cast<icu::SimpleDateFormat*>(&format);
    icu::UnicodeString pattern;
    if (own == nullptr || own->toPattern(pattern) != icu::UnicodeString(u"y MMMM d, EEEE")) {
        return;
    }
    const std::unique_ptr<icu::DateFormat> gregorian(
        create_format(with_calendar(locale, Calendar::kGregorian), Notation::kFullDate));
    if (const auto* simple = dynamic_cast<const icu::SimpleDateFormat*>(gregorian.get())) {
        own->applyPattern(simple->toPattern(pattern));
    }
}

class DateReader {
public:
    DateReader(const icu::Locale& locale, Notation notation, Calendar calendar)
        : format_(create_format(locale, notation)) {
        check_icu(format_ == nullptr ? U_MISSING_RESOURCE_ERROR : U_ZERO_ERROR);
        if (calendar == Calendar::kPersian) {
            replace_root_pattern(*format_, locale);
        }
        format_->setTimeZone(*icu::TimeZone::getGMT());
        calendar_.reset(format_->getCalendar()->clone());
        calendar_->setTime(kSomeDay, status_);
    }

    void add_dates(ValuePattern& pattern) {
        for (int month = 0; month < 12; ++month) {
            std::map<int, Markup> by_weekday;
            for (int day = 1; day <= 7; ++day) {
                calendar_->set(UCAL_MONTH, month);
                calendar_->set(UCAL_DATE, day);
                by_weekday[calendar_->get(UCAL_DAY_OF_WEEK, status_)] = read_form();
            }
            for (auto& [weekday, form] : by_weekday) {
                pattern.add_case(std::move(form));
            }
        }
    }

    void add_times(ValuePattern& pattern) {
        for (int hour = 0; hour < 24; ++hour) {
            pattern.add_case(read_time(hour, kOneDigit, kOneDigit));
        }
        pattern.add_case(read_time(12, 0, 0));
        pattern.add_case(read_time(12, 0, kOneDigit));
    }

private:
    Markup read_time(int hour, int minute, int second) {
        calendar_->set(UCAL_HOUR_OF_DAY, hour);
        calendar_->set(UCAL_MINUTE, minute);
        calendar_->set(UCAL_SECOND, second);
        return read_form();
    }

    Markup read_form() {
        icu::UnicodeString text;
        icu::FieldPositionIterator fields;
        format_->format(calendar_->getTime(status_), text, &fields, status_);
        check_icu(status_);
        Markup form;
        int done = 0;
        const auto add_text_up_to = [&](int end) {
            if (end > done) {
                text.tempSubStringBetween(done, end).toUTF8String(form.emplace_back().value);
            }
        };
        for (icu::FieldPosition field; fields.next(field) != 0;) {
            const int begin = field.getBeginIndex();
            const int digits = text.countChar32(begin, field.getEndIndex() - begin);
            if (std::optional<Segment> tag = tag_for(field.getField(), digits)) {
                add_text_up_to(begin);
                form.push_back(std::move(*tag));
                done = field.getEndIndex();
            }
        }
        add_text_up_to(text.length());
        return form;
    }

    /// A few patterns ask for the year of the week, where they mean the plain one.
    static std::optional<Segment> tag_for(int field, int digits) {
        switch (field) {
            case UDAT_DATE_FIELD: return number(layout::kDayPart, kTwoDigitRule, digits);
            case UDAT_MINUTE_FIELD: return number(layout::kMinutePart, kTwoDigitRule, digits);
            case UDAT_SECOND_FIELD: return number(layout::kSecondPart, kTwoDigitRule, digits);
            case UDAT_YEAR_FIELD:
            case UDAT_YEAR_WOY_FIELD:
                return digits == 2 ? number(layout::kShortYearPart, kYearRule, digits)
                                   : number(layout::kYearPart, kYearRule, 1);
            default: return std::nullopt;
        }
    }

    static Segment number(std::string_view name, const TagRule& rule, int digits) {
        return {.kind = Segment::Kind::kTag,
                .value = std::string(name),
                .type = TagType::kNumber,
                .rule = &rule,
                .format = {.grouped = false, .least_digits = static_cast<std::uint8_t>(digits)}};
    }

    std::unique_ptr<icu::DateFormat> format_;
    std::unique_ptr<icu::Calendar> calendar_;
    UErrorCode status_ = U_ZERO_ERROR;
};

}  // namespace

ValuePattern compile_date_pattern(const DateLocale& locale, Notation notation) {
    const icu::Locale own = locale_with_digits(locale.language, locale.digits);
    const Calendar calendar = locale.calendar ? *locale.calendar : usual_calendar(own);
    ValuePattern pattern{.record = {.notation = notation, .calendar = calendar}};
    if (is_time(notation)) {
        DateReader(with_calendar(own, calendar), notation, calendar).add_times(pattern);
    } else {
        // CLDR's root calls March "M03", but its short form is ISO's.
        const Notation length = has_cldr_data(own) ? notation : Notation::kShortDate;
        DateReader(with_calendar(own, calendar), length, calendar).add_dates(pattern);
    }
    return pattern;
}

}  // namespace kiln::pipeline
