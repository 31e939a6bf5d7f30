#include "filling.h"

#include <algorithm>

namespace kiln {
namespace {

using layout::Question;

class EndingSink final : public Sink {
public:
    void add_text(std::string_view text) override { finder.add(text); }

    EndingFinder finder;
};

}  // namespace

const Argument* Filling::find_argument(TagId tag) const {
    const auto is_for_tag = [&](const Argument& argument) { return argument.tag == tag; };
    const auto found = std::find_if(arguments_.begin(), arguments_.end(), is_for_tag);
    return found == arguments_.end() ? nullptr : &*found;
}

ChosenForm Filling::choose_form(const Message& message) {
    return choose_form({message, Place::kOuter, {}});
}

ChosenForm Filling::choose_form(const Choosing& choosing) {
    const auto is_met = [&](const layout::Condition& it) { return holds(it, choosing); };
    ChosenForm chosen;
    for (std::size_t index = 0; index < choosing.message.form_count(); ++index) {
        chosen = {table_.form(choosing.message, index), index};
        if (std::all_of(chosen.form.conditions.begin(), chosen.form.conditions.end(), is_met)) {
            return chosen;
        }
    }
    fail(Error::kBadArgument);
    return chosen;
}

bool Filling::holds(const layout::Condition& condition, const Choosing& choosing) {
    const Tag tag = table_.tag(condition.tag);
    switch (condition.question) {
        case Question::kCase: return condition.value == choosing.inserter.case_word;
        case Question::kPlural:
            return has_plural(condition.tag, static_cast<Plural>(condition.value), choosing);
        case Question::kGender: return has_gender(find_argument(tag.id), condition.value);
        case Question::kEnding:
            return (condition.value >> static_cast<int>(ending_of(tag, choosing.place)) & 1) != 0;
    }
    return false;
}

/// A name that no number counts is singular.
bool Filling::has_plural(std::uint32_t tag, Plural plural, const Choosing& choosing) const {
    const bool is_of_name = tag == layout::kNoTag;
    const Argument* argument =
        find_argument(table_.tag(is_of_name ? choosing.inserter.counter : tag).id);
    const bool has_number = argument != nullptr && argument->type == TagType::kNumber;
    const auto rules = table_.plural_rules(choosing.message.details.plural_rules);
    return (has_number || is_of_name) &&
           plural_of(rules, has_number ? argument->number : 1) == plural;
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

Ending Filling::ending_of(const Tag& tag, Place place) {
    EndingSink sink;
    write_value(tag, place, sink);
    return sink.finder.ending();
}

Result<Form> Filling::find_name(const Tag& tag, Place place) {
    const Argument* argument = find_argument(tag.id);
    if (argument == nullptr || argument->type != TagType::kLabel || place != Place::kOuter) {
        return Error::kBadArgument;
    }
    const Result<Message> name = table_.find_message(argument->label);
    if (!name) {
        return name.error();
    }
    return choose_form({*name, Place::kInserted, tag}).form;
}

void Filling::write(const Form& form, Place place, Sink& sink) {
    for (std::string_view rest = form.text; !rest.empty();) {
        const Result<Piece> piece = table_.take_piece(rest);
        if (!piece) {
            fail(piece.error());
            return;
        }
        const bool is_marked =
            isolates_ == Isolates::kMarked && piece->tag.type != TagType::kNumber;
        switch (piece->kind) {
            case PieceKind::kText: sink.add_text(piece->text); break;
            case PieceKind::kStyleStart: sink.start_style(piece->tag); break;
            case PieceKind::kStyleEnd: sink.end_style(); break;
            case PieceKind::kValue:
                sink.add_text(is_marked ? "\xe2\x81\xa8" : "");
                write_value(piece->tag, place, sink);
                sink.add_text(is_marked ? "\xe2\x81\xa9" : "");
                break;
        }
    }
}

void Filling::write_value(const Tag& tag, Place place, Sink& sink) {
    const Argument* argument = find_argument(tag.id);
    if (argument != nullptr && argument->type == TagType::kText) {
        sink.add_text(argument->text);
    } else if (argument != nullptr && argument->type == TagType::kNumber) {
        sink.add_text(NumberText(table_.number_style(), argument->number, tag.grouped).text());
    } else if (const Result<Form> name = find_name(tag, place)) {
        write(*name, Place::kInserted, sink);
    } else {
        fail(Error::kBadArgument);
        sink.add_text("<");
        sink.add_text(tag.name);
        sink.add_text(">");
    }
}

}  // namespace kiln
