// Chooses the forms that show a date, a time or a list, and the values of their tags.
#include <array>

#include "filling.h"
#include "utf8.h"

namespace kiln {
namespace {

using layout::ListCase;
using layout::ListRule;

constexpr TagId kDay(layout::kDayPart);
constexpr TagId kYear(layout::kYearPart);
constexpr TagId kShortYear(layout::kShortYearPart);
constexpr TagId kMinute(layout::kMinutePart);
constexpr TagId kSecond(layout::kSecondPart);
constexpr TagId kItem(layout::kItemPart);

/// Keeps the first characters of a text, without the marks of isolates.
class StartSink final : public Sink {
public:
    void add_text(std::string_view text) override {
        while (!text.empty() && size_ < start_.size()) {
            if (const char32_t next = take_utf8(text); next < 0x2066 || next > 0x2069) {
                start_[size_++] = next >= 'A' && next <= 'Z' ? next | 0x20 : next;
            }
        }
    }

    /// ASCII letters are in lower case.
    std::u32string_view start() const { return {start_.data(), size_}; }

private:
    std::array<char32_t, 3> start_{};
    std::size_t size_ = 0;
};

bool is_hebrew(char32_t character) {
    return (character >= 0x591 && character <= 0x5f4) ||
           (character >= 0xfb1d && character <= 0xfb4f);
}

/// Spanish avoids "y" before the sound i, and "o" before the sound o, as in "ocho" and "once".
bool takes_other_conjunction(ListRule rule, std::u32string_view start) {
    switch (rule) {
        case ListRule::kSpanishAnd:
            return start.starts_with('i') ||
                   (start.starts_with(U"hi") && start != U"hia" && start != U"hie");
        case ListRule::kSpanishOr:
            return start.starts_with('o') || start.starts_with(U"ho") || start.starts_with('8') ||
                   start == U"11" || start == U"11 ";
        case ListRule::kHebrewAnd: return !start.empty() && !is_hebrew(start.front());
        default: return false;
    }
}

ListCase list_case(std::size_t index, std::size_t count) {
    if (count <= 2) {
        const ListCase of_two = index == 0 ? ListCase::kFirstOfTwo : ListCase::kLastOfTwo;
        return count == 1 ? ListCase::kOnly : of_two;
    }
    if (index < 2) {
        return index == 0 ? ListCase::kFirst : ListCase::kSecond;
    }
    return index + 1 < count ? ListCase::kMiddle : ListCase::kLast;
}

Tag first_value(const StringTable& table, const Form& form) {
    for (std::string_view rest = form.text; !rest.empty();) {
        if (const Result<Piece> piece = table.take_piece(rest);
            !piece || piece->kind == PieceKind::kValue) {
            return piece->tag;
        }
    }
    return {};
}

}  // namespace

bool Filling::visit_pattern(const Tag& tag, Place place, FormVisitor& visitor) {
    const Argument* argument = find_argument(tag.id);
    const layout::PatternRecord pattern = table_.pattern(tag);
    if (argument == nullptr || (place != Place::kOuter && place != Place::kInserted)) {
        return false;
    }
    const bool is_moment = is_date_or_time(*argument);
    const Arguments outer_parts = parts_;
    if (is_date(pattern.notation) && is_moment && is_valid(argument->date)) {
        visit_date(pattern, argument->date, visitor);
    } else if (is_time(pattern.notation) && is_moment && is_valid(argument->time)) {
        visit_time(pattern, argument->time, visitor);
    } else if (is_list(pattern.notation) && argument->type == TagType::kList &&
               place == Place::kOuter) {
        visit_list(pattern, argument->items, visitor);
    } else {
        return false;
    }
    parts_ = outer_parts;
    return true;
}

void Filling::visit_date(const layout::PatternRecord& pattern, const Date& date,
                         FormVisitor& visitor) {
    const CalendarDay day = to_calendar(date, pattern.calendar);
    const std::array parts{Argument(kDay, day.day), Argument(kYear, day.year),
                           Argument(kShortYear, day.year % 100)};
    parts_ = parts;
    visitor.visit(table_.form(pattern, case_of_date(day)), Place::kDateOrTime);
}

void Filling::visit_time(const layout::PatternRecord& pattern, const Time& time,
                         FormVisitor& visitor) {
    const std::array parts{Argument(kMinute, time.minute), Argument(kSecond, time.second)};
    parts_ = parts;
    visitor.visit(table_.form(pattern, case_of_time(time)), Place::kDateOrTime);
}

void Filling::visit_list(const layout::PatternRecord& pattern, std::span<const ListItem> items,
                         FormVisitor& visitor) {
    const auto form_for = [&](ListCase it) {
        return table_.form(pattern, static_cast<std::size_t>(it));
    };
    for (std::size_t index = 0; index < items.size(); ++index) {
        const ListItem& item = items[index];
        const Argument part =
            item.label != LabelId() ? Argument(kItem, item.label) : Argument(kItem, item.text());
        parts_ = {&part, 1};
        Form form = form_for(list_case(index, items.size()));
        if (index > 0 && index + 1 == items.size() && pattern.list_rule != ListRule::kNone) {
            StartSink sink;
            write_value(first_value(table_, form), Place::kList, sink);
            if (takes_other_conjunction(pattern.list_rule, sink.start())) {
                form = form_for(index == 1 ? ListCase::kOtherLastOfTwo : ListCase::kOtherLast);
            }
        }
        visitor.visit(form, Place::kList);
    }
}

}  // namespace kiln
