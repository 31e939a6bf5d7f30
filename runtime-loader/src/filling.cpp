#include "filling.h"

#include <algorithm>

#include "upper_case.h"
#include "utf8.h"

namespace kiln {
namespace {

using layout::Question;

// Unicode's bidi isolates, U+2066 to U+2069, in UTF-8.
constexpr std::string_view kLeftToRightIsolate = "\xe2\x81\xa6";
constexpr std::string_view kRightToLeftIsolate = "\xe2\x81\xa7";
constexpr std::string_view kFirstStrongIsolate = "\xe2\x81\xa8";
constexpr std::string_view kEndOfIsolate = "\xe2\x81\xa9";

constexpr std::string_view kArabicDecimalSeparator = "\xd9\xab";
constexpr std::string_view kArabicThousandsSeparator = "\xd9\xac";

class EndingSink final : public Sink {
public:
    void add_text(std::string_view text) override { finder.add(text); }

    EndingFinder finder;
};

class PatternWriter final : public FormVisitor {
public:
    PatternWriter(Filling& filling, Sink& sink) : filling_(filling), sink_(sink) {}

    void visit(const Form& form, Place place) override { filling_.write(form, place, sink_); }

private:
    Filling& filling_;
    Sink& sink_;
};

/// Counts a text's characters, but for the direction marks beside a number's sign, which take no
/// room.
std::size_t count_columns(std::string_view text) {
    std::size_t count = 0;
    while (!text.empty()) {
        const char32_t character = take_utf8(text);
        count += character == 0x61c || character == 0x200e || character == 0x200f ? 0 : 1;
    }
    return count;
}

void write_padded(std::string_view text, const NumberFormat& format, Sink& sink) {
    const bool pads_after = format.padding == Padding::kSpacesAfter;
    if (pads_after) {
        sink.add_text(text);
    }
    for (std::size_t size = format.width > 0 ? count_columns(text) : 0; size < format.width;
         ++size) {
        sink.add_text(" ");
    }
    if (!pads_after) {
        sink.add_text(text);
    }
}

}  // namespace

const Argument* Filling::find_argument(TagId tag) const {
    for (const Argument& part : parts_) {
        if (part.tag == tag) {
            return &part;
        }
    }
    for (const Argument& argument : arguments_) {
        if (argument.tag == tag) {
            return &argument;
        }
    }
    return nullptr;
}

const Argument* Filling::argument_for(const Tag& tag) const {
    const Argument* own = find_argument(tag.id);
    const bool has_stand_in = tag.type != TagType::kLabel && tag.counter != layout::kNoTag;
    return own == nullptr && has_stand_in ? find_argument(table_.tag(tag.counter).id) : own;
}

ChosenForm Filling::choose_form(const Message& message) {
    return choose_form({message, Place::kOuter, {}});
}

ChosenForm Filling::choose_form(const Choosing& choosing) {
    const auto is_met = [&](const layout::Condition& it) { return holds(it, choosing); };
    ChosenForm chosen;
    bool suits = false;
    for (std::size_t index = 0; !suits && index < choosing.message.form_count(); ++index) {
        chosen = {table_.form(choosing.message, index), index};
        suits = std::all_of(chosen.form.conditions.begin(), chosen.form.conditions.end(), is_met);
    }
    fail(suits ? Error::kNone : Error::kBadArgument);
    // A style starts with one of two markers, but always ends with this one.
    const std::size_t style = chosen.form.text.find(static_cast<char>(PieceKind::kStyleEnd));
    may_have_styles_ = may_have_styles_ || style != std::string_view::npos;
    return chosen;
}

bool Filling::holds(const layout::Condition& condition, const Choosing& choosing) {
    const Tag tag = table_.tag(condition.tag);
    switch (condition.question) {
        case Question::kCase: return condition.value == choosing.inserter.case_word;
        case Question::kPlural:
        case Question::kOrdinal:
        case Question::kExact: return has_number(condition, choosing);
        case Question::kChoice: return has_choice(argument_for(tag), condition.value);
        case Question::kGender: return has_gender(find_argument(tag.id), condition.value);
        case Question::kUpper: return is_upper(condition.value, choosing);
        case Question::kShape:
            return (number_shape(tag) & condition.value >> 8) == (condition.value & 0xff);
        case Question::kEnding:
            return (condition.value >> static_cast<int>(ending_of(tag, choosing.place)) & 1) != 0;
    }
    return false;
}

/// Tests a condition on a number. An inserted name that has no counter is singular.
bool Filling::has_number(const layout::Condition& condition, const Choosing& choosing) const {
    const bool is_of_name = condition.tag == layout::kNoTag;
    const Tag tag = table_.tag(is_of_name ? choosing.inserter.counter : condition.tag);
    const Argument* argument = argument_for(tag);
    const bool is_passed = argument != nullptr && argument->type == TagType::kNumber;
    if (!is_passed && !is_of_name) {
        return false;
    }
    const Number number = is_passed ? Number{argument->number, argument->real} : Number{1};
    const NumberFormat format = is_passed ? table_.number_format(tag) : NumberFormat();
    if (condition.question == Question::kExact) {
        return is_exactly(number, format, static_cast<std::int32_t>(condition.value));
    }
    const RoundedNumber shown = round_number(number, format);
    const std::size_t set = choosing.message.details.plural_rules;
    const auto plural = static_cast<Plural>(condition.value);
    if (condition.question == Question::kOrdinal) {
        return plural_of(table_.ordinal_rules(set), shown) == plural;
    }
    const auto rules = shown.decimals > 0 ? table_.fraction_rules(set) : table_.plural_rules(set);
    return plural_of(rules, shown) == plural;
}

bool Filling::has_choice(const Argument* argument, std::uint32_t word) const {
    return argument != nullptr && argument->type == TagType::kText &&
           hash_name(argument->text) == hash_name(table_.word(word));
}

bool Filling::has_gender(const Argument* argument, std::uint32_t word) const {
    if (argument == nullptr) {
        return false;
    }
    if (argument->type == TagType::kLabel) {
        return table_.find_message(argument->label)->details.gender_word == word;
    }
    return argument->gender == GenderId(table_.word(word));
}

bool Filling::is_upper(std::uint32_t places, const Choosing& choosing) const {
    if (choosing.place == Place::kOuter) {
        return (places & layout::kStandingAlone) != 0;
    }
    return (places & layout::kInUpperCaseText) != 0 && table_.use(choosing.inserter).is_upper != 0;
}

unsigned Filling::number_shape(const Tag& tag) const {
    const Argument* argument = argument_for(tag);
    if (argument == nullptr || argument->type != TagType::kNumber) {
        return layout::kIsNoFiniteNumber;
    }
    const Number number{argument->number, argument->real};
    const NumberFormat format = table_.number_format(tag);
    const RoundedNumber rounded = round_number(number, format);
    const NumberText written = table_.write_number(number, format);
    const auto has = [&](std::string_view it) {
        return written.text().find(it) != std::string_view::npos;
    };
    unsigned shape = rounded.is_negative ? layout::kIsNegative : 0U;
    shape |= count_columns(written.text()) < format.width ? layout::kIsPadded : 0U;
    shape |= has(kArabicDecimalSeparator) || has(kArabicThousandsSeparator)
                 ? layout::kHasArabicSeparator
                 : 0U;
    return rounded.kind == RoundedNumber::Kind::kFinite ? shape : layout::kIsNoFiniteNumber;
}

Ending Filling::ending_of(const Tag& tag, Place place) {
    // Korean reads any date with 일 at its end, and a time with 초, 분 or 시.
    if (const Argument* argument = find_argument(tag.id);
        argument != nullptr && is_date_or_time(*argument)) {
        const Notation notation = table_.number_format(tag).notation;
        if (is_date(notation)) {
            return Ending::kRieul;
        }
        const bool ends_in_minutes = notation == Notation::kShortTime && argument->time.minute != 0;
        return ends_in_minutes ? Ending::kConsonant : Ending::kVowel;
    }
    EndingSink sink;
    write_value(tag, place, sink);
    return sink.finder.ending();
}

Result<Form> Filling::find_name(const Tag& tag, Place place) {
    const Argument* argument = find_argument(tag.id);
    if (argument == nullptr || argument->type != TagType::kLabel || place >= Place::kInserted) {
        return Error::kBadArgument;
    }
    const Result<Message> name = table_.find_message(argument->label);
    if (!name) {
        return name.error();
    }
    return choose_form({*name, Place::kInserted, tag}).form;
}

std::size_t Filling::choose_icon(const Tag& tag) {
    const std::span<const layout::IconRecord> icons = table_.icons();
    const auto is_before = [&](const layout::IconRecord& it) {
        return it.tag.value < tag.id.value;
    };
    const auto first = std::partition_point(icons.begin(), icons.end(), is_before);
    const Argument* choice = argument_for(tag);
    if (tag.counter != layout::kNoTag && (choice == nullptr || choice->type != TagType::kText)) {
        fail(Error::kBadArgument);
    }
    for (auto icon = first; icon != icons.end() && icon->tag == tag.id; ++icon) {
        if (has_choice(choice, icon->word)) {
            return static_cast<std::size_t>(icon - icons.begin());
        }
    }
    return static_cast<std::size_t>(first - icons.begin());
}

void Filling::write(const Form& form, Place place, Sink& sink) {
    for (std::string_view rest = form.text; !rest.empty();) {
        const Result<Piece> piece = table_.take_piece(rest);
        if (!piece) {
            fail(piece.error());
            return;
        }
        const bool is_marked = isolates_ == Isolates::kMarked &&
                               piece->tag.type != TagType::kNumber &&
                               piece->tag.type != TagType::kIcon;
        switch (piece->kind) {
            case PieceKind::kText: sink.add_text(piece->text); break;
            case PieceKind::kStyleWithValue:
            case PieceKind::kStyleStart: sink.start_style(piece->tag, piece->text); break;
            case PieceKind::kStyleEnd: sink.end_style(); break;
            case PieceKind::kValue:
                sink.add_text(is_marked ? isolate_start(piece->tag) : "");
                write_value(piece->tag, place, sink);
                sink.add_text(is_marked ? kEndOfIsolate : "");
                break;
        }
    }
}

/// A list may have no letter of its own that would tell its direction.
std::string_view Filling::isolate_start(const Tag& tag) const {
    if (tag.type != TagType::kList) {
        return kFirstStrongIsolate;
    }
    return table_.pattern(tag).right_to_left != 0 ? kRightToLeftIsolate : kLeftToRightIsolate;
}

void Filling::write_text(std::string_view text, const Tag& tag, Sink& sink) const {
    if (table_.use(tag).is_upper == 0) {
        write_padded(text, table_.number_format(tag), sink);
        return;
    }
    UpperCaseSink upper(table_, sink);
    write_padded(text, table_.number_format(tag), upper);
}

void Filling::write_value(const Tag& tag, Place place, Sink& sink) {
    if (tag.type == TagType::kIcon) {
        sink.add_icon(choose_icon(tag));
        return;
    }
    const Argument* argument = argument_for(tag);
    if (argument != nullptr && argument->type == TagType::kText) {
        write_text(argument->text, tag, sink);
    } else if (argument != nullptr && argument->type == TagType::kNumber) {
        const NumberFormat format = table_.number_format(tag);
        const NumberText number = table_.write_number({argument->number, argument->real}, format);
        write_padded(number.text(), format, sink);
    } else if (const Result<Form> name = find_name(tag, place)) {
        write(*name, Place::kInserted, sink);
    } else if (PatternWriter writer(*this, sink); !visit_pattern(tag, place, writer)) {
        fail(Error::kBadArgument);
        sink.add_text("<");
        sink.add_text(tag.name);
        sink.add_text(">");
    }
}

}  // namespace kiln
