// CLDR's patterns for dates, times and lists, as forms that are packed and shaped like any other.
// They are read off what ICU writes, which spares us its pattern syntax and its fallbacks.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kiln/layout/values.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/kinds/text/tags/markup.h"

namespace kiln::pipeline {

struct ValuePattern {
    layout::PatternRecord record;  ///< Without its arrays.
    std::vector<Markup> forms;
    std::vector<std::uint8_t> form_of_case;

    /// Gives the next case this form, which it shares with any case that has an equal one.
    void add_case(Markup form) {
        const auto known = std::ranges::find(forms, form);
        form_of_case.push_back(static_cast<std::uint8_t>(known - forms.begin()));
        if (known == forms.end()) {
            forms.push_back(std::move(form));
        }
    }

    /// Returns the tag that stands for each item of a list.
    const Segment& item() const { return *std::ranges::find_if(forms.front(), &Segment::is_value); }
};

/// What a table's dates and times depend on. An empty setting leaves the choice to CLDR.
struct DateLocale {
    std::string language;
    std::optional<text_settings::Digits> digits;
    std::optional<layout::Calendar> calendar;
};

/// Returns the pattern of a date or a time. All that depends on the month, the weekday or the hour
/// is fixed text, and the other numbers are tags.
ValuePattern compile_date_pattern(const DateLocale& locale, Notation notation);

/// Returns the pattern of a list, with a copy of `item` in each form.
ValuePattern compile_list_pattern(const std::string& language, Notation notation,
                                  const Segment& item);

}  // namespace kiln::pipeline
