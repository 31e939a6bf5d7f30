// Makes a `KilnArgument` of each type, and turns it into the loader's `Argument`.
#include "arguments.h"

#include <bit>
#include <cstring>
#include <memory>

#include "bridge.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_ARGUMENT_LABEL, TagType::kLabel));
static_assert(offsetof(KilnListItem, label) == offsetof(ListItem, label));

namespace {

// A date and a time lie in an argument's `number`: 16 bits for the year, and 8 for each other
// field.
enum Field { kSecond = 0, kMinute = 8, kHour = 16, kDay = 24, kMonth = 32, kYear = 40 };

int largest_in(Field field) { return field == kYear ? 0xffff : 0xff; }

/// A value that does not fit becomes one that is not valid either.
std::int64_t pack(int value, Field field) {
    return std::int64_t{value < 0 || value > largest_in(field) ? largest_in(field) : value}
           << field;
}

int unpack(const KilnArgument& argument, Field field) {
    return static_cast<int>(argument.number >> field & largest_in(field));
}

Date date_in(const KilnArgument& it) {
    return {unpack(it, kYear), unpack(it, kMonth), unpack(it, kDay)};
}

Time time_in(const KilnArgument& it) {
    return {unpack(it, kHour), unpack(it, kMinute), unpack(it, kSecond)};
}

std::span<const ListItem> items_in(const KilnArgument& it) {
    return span_of<ListItem>(reinterpret_cast<const KilnListItem*>(it.text),
                             static_cast<std::size_t>(it.number));
}

}  // namespace

ArgumentList::ArgumentList(const KilnMessage& message) {
    for (const KilnArgument& argument : std::span(message.arguments, message.argument_count)) {
        is_valid_ = is_valid_ && count_ < KILN_MOST_ARGUMENTS && add(argument);
    }
}

bool ArgumentList::add(const KilnArgument& argument) {
    Argument* next = reinterpret_cast<Argument*>(room_.data()) + count_++;
    const TagId tag(argument.tag);
    if (argument.type == KILN_ARGUMENT_TEXT && argument.text != nullptr) {
        std::construct_at(next, tag, argument.text, GenderId(argument.gender));
    } else if (argument.type == KILN_ARGUMENT_NUMBER) {
        std::construct_at(next, tag, argument.number);
    } else if (argument.type == KILN_ARGUMENT_DOUBLE) {
        std::construct_at(next, tag, std::bit_cast<double>(argument.number));
    } else if (argument.type == KILN_ARGUMENT_LABEL) {
        std::construct_at(next, tag, LabelId(argument.label));
    } else if (argument.type == KILN_ARGUMENT_DATE) {
        std::construct_at(next, tag, date_in(argument), time_in(argument));
    } else if (argument.type == KILN_ARGUMENT_TIME) {
        std::construct_at(next, tag, time_in(argument));
    } else if (argument.type == KILN_ARGUMENT_LIST &&
               (argument.text != nullptr || argument.number == 0)) {
        std::construct_at(next, tag, items_in(argument));
    } else {
        return false;
    }
    return true;
}

KilnArgument kiln_text_argument(KilnId tag, const char* text, KilnId gender) {
    return {.tag = tag, .type = KILN_ARGUMENT_TEXT, .text = text, .gender = gender};
}

KilnArgument kiln_number_argument(KilnId tag, int64_t number) {
    return {.tag = tag, .type = KILN_ARGUMENT_NUMBER, .number = number};
}

KilnArgument kiln_double_argument(KilnId tag, double number) {
    return {.tag = tag, .type = KILN_ARGUMENT_DOUBLE, .number = std::bit_cast<int64_t>(number)};
}

KilnArgument kiln_label_argument(KilnId tag, KilnId label) {
    return {.tag = tag, .type = KILN_ARGUMENT_LABEL, .label = label};
}

KilnArgument kiln_date_argument(KilnId tag, int year, int month, int day) {
    return {.tag = tag,
            .type = KILN_ARGUMENT_DATE,
            .number = pack(year, kYear) | pack(month, kMonth) | pack(day, kDay)};
}

KilnArgument kiln_time_argument(KilnId tag, int hour, int minute, int second) {
    return kiln_date_with_time({.tag = tag, .type = KILN_ARGUMENT_TIME}, hour, minute, second);
}

KilnArgument kiln_date_with_time(KilnArgument date, int hour, int minute, int second) {
    date.number = date.number >> kDay << kDay;
    date.number |= pack(hour, kHour) | pack(minute, kMinute) | pack(second, kSecond);
    return date;
}

KilnListItem kiln_text_item(const char* text) {
    return {.text = text, .size = text != nullptr ? std::strlen(text) : 0};
}

KilnListItem kiln_label_item(KilnId label) { return {.label = label}; }

KilnArgument kiln_list_argument(KilnId tag, const KilnListItem* items, size_t count) {
    return {.tag = tag,
            .type = KILN_ARGUMENT_LIST,
            .text = reinterpret_cast<const char*>(items),
            .number = static_cast<int64_t>(count)};
}
