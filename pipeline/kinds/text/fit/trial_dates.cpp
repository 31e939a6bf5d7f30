#include "pipeline/kinds/text/fit/trial_dates.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace kiln::pipeline {
namespace {

/// These years have four digits in every calendar. Among equally wide years, those from
/// `kUsualYear` on come first, so that a message names a familiar one.
constexpr int kFirstYear = 1000;
constexpr int kUsualYear = 2000;
constexpr int kLastYear = 9456;

/// Among this many years, each day of the year falls on each weekday.
constexpr std::size_t kYearsTried = 40;

using Patterns = std::vector<const ValuePattern*>;

/// The form that a pattern takes for a date or a time, and the values of the form's tags.
struct Shown {
    std::size_t form = 0;
    int day = 0;
    int year = 0;
    Time time;

    int value_of(std::string_view part) const {
        if (part == layout::kMinutePart || part == layout::kSecondPart) {
            return part == layout::kMinutePart ? time.minute : time.second;
        }
        if (part == layout::kDayPart) {
            return day;
        }
        return part == layout::kYearPart ? year : year % 100;
    }
};

Shown show(const ValuePattern& pattern, const Date& date) {
    const CalendarDay day = to_calendar(date, pattern.record.calendar);
    return {pattern.form_of_case[case_of_date(day)], day.day, day.year};
}

Shown show(const ValuePattern& pattern, const Time& time) {
    return {.form = pattern.form_of_case[case_of_time(time)], .time = time};
}

template <class Value>
struct Widest {
    float width = -1;
    Value value;
};

class WidestFinder {
public:
    WidestFinder(const StringTable& table, const TrialValues::Measure& measure)
        : table_(table), measure_(measure) {}

    std::vector<Widest<Date>> dates(const Patterns& patterns) {
        std::vector<Date> dates;
        for (const int year : widest_years(patterns)) {
            for (int month = 1; month <= 12; ++month) {
                for (Date date{year, month, 1}; is_valid(date); ++date.day) {
                    dates.push_back(date);
                }
            }
        }
        return widest_for_each_form(patterns, dates);
    }

    std::vector<Widest<Time>> times(const Patterns& patterns) {
        std::vector<Time> times;
        for (int hour = 0; hour < 24; ++hour) {
            for (int minute = 0; minute < 60; ++minute) {
                // The widest minute is the widest second too.
                times.push_back({hour, minute, minute});
            }
        }
        for (int second = 1; second < 60; ++second) {
            times.push_back({12, 0, second});
        }
        return widest_for_each_form(patterns, times);
    }

private:
    std::vector<int> widest_years(const Patterns& patterns) {
        std::vector<std::pair<float, int>> years;
        for (int year = kFirstYear; year <= kLastYear; ++year) {
            float width = 0;
            for (const ValuePattern* pattern : patterns) {
                Shown shown = show(*pattern, Date{year, 7, 1});
                shown.day = 1;
                width += width_of(pattern->forms.front(), shown);
            }
            years.emplace_back(-width, year);
        }
        const auto key = [](const auto& it) {
            return std::tuple(it.first, it.second < kUsualYear, it.second);
        };
        std::ranges::partial_sort(years, years.begin() + kYearsTried, {}, key);
        std::vector<int> widest;
        for (const auto& [width, year] : std::span(years).first(kYearsTried)) {
            widest.push_back(year);
        }
        return widest;
    }

    template <class Value>
    std::vector<Widest<Value>> widest_for_each_form(const Patterns& patterns,
                                                    const std::vector<Value>& values) {
        std::map<std::u32string, Widest<Value>> by_forms;
        for (const Value& value : values) {
            std::u32string forms;
            Widest<Value> own{0, value};
            for (const ValuePattern* pattern : patterns) {
                const Shown shown = show(*pattern, value);
                own.width += width_of(pattern->forms[shown.form], shown);
                forms += static_cast<char32_t>(shown.form);
            }
            Widest<Value>& best = by_forms[forms];
            best = own.width > best.width ? own : best;
        }
        std::vector<Widest<Value>> widest;
        for (const auto& [forms, best] : by_forms) {
            widest.push_back(best);
        }
        return widest;
    }

    /// Returns the width of a form's numbers alone.
    float width_of(const Markup& form, const Shown& shown) {
        float width = 0;
        for (const Segment& it : form) {
            if (it.is_tag()) {
                const int value = shown.value_of(it.value);
                const auto [known, is_new] = widths_.try_emplace({value, it.format.least_digits});
                if (is_new) {
                    known->second = measure_(table_.write_number({value}, it.format).text());
                }
                width += known->second;
            }
        }
        return width;
    }

    const StringTable& table_;
    const TrialValues::Measure& measure_;
    std::map<std::pair<int, int>, float> widths_;  ///< By a number and its least digits.
};

}  // namespace

void add_dates(const AskedTag& asked, const Catalog& catalog, const StringTable& table,
               const TrialValues::Measure& measure, TagTrials& trials) {
    Patterns of_dates;
    Patterns of_times;
    for (const std::uint16_t index : asked.patterns) {
        const ValuePattern& pattern = catalog.patterns[index];
        (is_date(pattern.record.notation) ? of_dates : of_times).push_back(&pattern);
    }
    WidestFinder finder(table, measure);
    const auto dates = of_dates.empty() ? std::vector<Widest<Date>>(1) : finder.dates(of_dates);
    auto times = of_times.empty() ? std::vector<Widest<Time>>(1) : finder.times(of_times);
    // In Korean a full hour takes another particle.
    for (std::size_t index = times.size();
         !of_times.empty() && asked.questions.contains(Question::kEnding) && index-- > 0;) {
        const Time time = times[index].value;
        times.push_back({.value = {time.hour, time.minute == 0 ? 1 : 0, time.second}});
    }
    const TagId tag(trials.tag);
    for (const Widest<Date>& date : dates) {
        for (const Widest<Time>& time : times) {
            trials.values.push_back(of_dates.empty() ? Argument(tag, time.value)
                                                     : Argument(tag, date.value, time.value));
            trials.kinds.push_back(time.value.minute == 0 ? 0 : 1);
        }
    }
}

std::string spell_date_and_time(const Argument& value) {
    const auto [year, month, day] = value.date;
    const auto [hour, minute, second] = value.time;
    const std::string date = fmt::format("{:04}-{:02}-{:02}", year, month, day);
    std::string time = fmt::format("{:02}:{:02}:{:02}", hour, minute, second);
    if (value.type == TagType::kTime) {
        return time;
    }
    return hour + minute + second == 0 ? date : date + "T" + time;
}

}  // namespace kiln::pipeline
