#include "pipeline/kinds/text/fit/trial_values.h"

#include <algorithm>

#include "kiln/grammar.h"
#include "pipeline/kinds/text/fit/longest_of_each.h"
#include "pipeline/kinds/text/fit/trial_dates.h"
#include "pipeline/kinds/text/fit/trial_numbers.h"
#include "pipeline/kinds/text/fonts/alphabet.h"
#include "pipeline/kinds/text/fonts/name_characters.h"
#include "pipeline/kinds/text/values/upper_case.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

AskedTag& ask(const std::string& tag, const TagRule* rule, AskedTags& tags) {
    return tags.try_emplace(tag, AskedTag{rule}).first->second;
}

void add_asked_tags(const CheckedString& string, AskedTags& tags) {
    for (const TextForm& form : string.forms) {
        for (const Segment& segment : form.markup) {
            if (segment.is_value()) {
                AskedTag& asked = ask(segment.value, segment.rule, tags);
                asked.formats.insert(segment.format);
                asked.is_upper.insert(segment.use.is_upper != 0);
                if (has_pattern(segment.type)) {
                    asked.patterns.insert(segment.use.pattern);
                }
            }
            if (!segment.counter.empty()) {
                ask(segment.counter, segment.counter_rule, tags)
                    .questions.insert(Question::kPlural);
            }
        }
        for (const Selector& it : form.selectors) {
            if (it.tag.empty()) {
                continue;
            }
            AskedTag& asked =
                ask(it.tag, it.tag == kCounterTag ? nullptr : string.tags.at(it.tag), tags);
            asked.questions.insert(it.question);
            if (it.question == Question::kExact) {
                asked.exact.insert(exact_number(it));
            } else if (it.question == Question::kChoice) {
                asked.choices.insert(it.word);
            }
        }
    }
}

/// Adds the tags within a string's names to its own. The exact numbers that a name has rows for go
/// to every tag, since any number may count the name.
void merge_asked_tags(const AskedTags& within_names, AskedTags& tags) {
    for (const auto& [tag, inner] : within_names) {
        if (tag == kCounterTag) {
            for (auto& [name, outer] : tags) {
                outer.exact.insert(inner.exact.begin(), inner.exact.end());
            }
            continue;
        }
        AskedTag& asked = ask(tag, inner.rule, tags);
        asked.questions.insert(inner.questions.begin(), inner.questions.end());
        asked.formats.insert(inner.formats.begin(), inner.formats.end());
        asked.exact.insert(inner.exact.begin(), inner.exact.end());
        asked.choices.insert(inner.choices.begin(), inner.choices.end());
        asked.patterns.insert(inner.patterns.begin(), inner.patterns.end());
        asked.is_upper.insert(inner.is_upper.begin(), inner.is_upper.end());
    }
}

}  // namespace

Trials TrialValues::for_string(const CheckedString& string) {
    AskedTags tags;
    add_asked_tags(string, tags);
    tags.erase(kCounterTag);
    for (const auto& [tag, asked] : AskedTags(tags)) {
        if (asked.rule->type == TagType::kLabel) {
            merge_asked_tags(tags_within_names(tag), tags);
        } else if (asked.rule->lists_names) {
            merge_asked_tags(tags_within_names(asked.rule->item_tag), tags);
        }
    }
    Trials trials;
    for (const auto& [tag, asked] : tags) {
        const auto [known, is_new] = known_.try_emplace({tag, asked}, TagTrials{tag, asked.rule});
        if (is_new) {
            add_values(asked, known->second);
        }
        if (!known->second.values.empty()) {
            trials.push_back(known->second);
        }
    }
    return trials;
}

const AskedTags& TrialValues::tags_within_names(const std::string& tag) {
    const auto [known, is_new] = within_names_.try_emplace(tag);
    if (const auto names = job_.catalog.names.find(tag);
        is_new && names != job_.catalog.names.end()) {
        for (const std::size_t index : names->second) {
            add_asked_tags(job_.catalog.strings[index], known->second);
        }
    }
    return known->second;
}

void TrialValues::add_values(const AskedTag& asked, TagTrials& trials) {
    switch (asked.rule->type) {
        case TagType::kLabel: add_names(trials.tag, trials); break;
        case TagType::kNumber: add_numbers(asked, job_.catalog, table_, measure_, trials); break;
        case TagType::kChoice: add_choices(asked, trials); break;
        case TagType::kDate:
        case TagType::kTime: add_dates(asked, job_.catalog, table_, measure_, trials); break;
        case TagType::kList: add_lists(asked, trials); break;
        case TagType::kIcon: break;
        default: add_texts(asked, trials);
    }
}

void TrialValues::add_lists(const AskedTag& asked, TagTrials& trials) {
    const Segment& item = job_.catalog.patterns[*asked.patterns.begin()].item();
    if (item.type == TagType::kLabel) {
        add_names(item.value, trials);
    } else {
        AskedTag each = asked;
        each.rule = item.rule;
        add_texts(each, trials);
    }
    const auto fill_list = [&](Argument& value) {
        const ListItem one =
            item.type == TagType::kLabel ? ListItem(value.label) : ListItem(value.text);
        value = {value.tag, lists_.emplace_back(asked.rule->max_items, one)};
    };
    std::ranges::for_each(trials.values, fill_list);
    std::ranges::for_each(trials.foreign_names, fill_list);
}

void TrialValues::add_names(const std::string& tag, TagTrials& trials) const {
    std::map<std::pair<std::string, Ending>, int> kinds;
    std::string text(table_.format_buffer_size(), '\0');
    for (const std::size_t index : job_.catalog.names.at(tag)) {
        const CheckedString& name = job_.catalog.strings[index];
        const Ending ending = ending_of(format(table_, name.id(), text).text);
        trials.values.emplace_back(TagId(trials.tag), name.id());
        trials.kinds.push_back(
            kinds.try_emplace({name.gender, ending}, kinds.size()).first->second);
    }
}

/// The last value stands for those that the rule does not list.
void TrialValues::add_choices(const AskedTag& asked, TagTrials& trials) {
    std::set<std::string> words(asked.rule->choices.begin(), asked.rule->choices.end());
    if (asked.rule->is_open) {
        words.insert(asked.choices.begin(), asked.choices.end());
    }
    for (const std::string& word : words) {
        trials.values.emplace_back(TagId(trials.tag), texts_.emplace_back(word));
    }
    if (asked.rule->is_open && !asked.formats.empty()) {
        add_texts(asked, trials);
    } else {
        trials.values.emplace_back(TagId(trials.tag), "");
    }
}

/// Measures the letter twice in a row, since a letter can be kerned against itself.
float TrialValues::measure_letter(const std::string& letter, const AskedTag& asked) const {
    const std::string pair = letter + letter;
    if (!asked.is_upper.contains(true)) {
        return measure_(pair);
    }
    const float as_typed = asked.is_upper.contains(false) ? measure_(pair) : 0;
    return as_typed + measure_(to_upper(pair, job_.written_in()));
}

/// Returns the longest letter of names, or an empty text if none is longer than `own`.
std::string TrialValues::longer_name_letter(const std::string& own, const AskedTag& asked) const {
    std::string longest;
    float most = measure_letter(own, asked);
    for (const char32_t character : name_characters(job_.written_in())) {
        std::string letter;
        append_character(letter, character);
        if (const float length = is_blank(character) ? 0 : measure_letter(letter, asked);
            length > most) {
            longest = letter;
            most = length;
        }
    }
    return longest;
}

/// Returns the longest texts of one letter, with each of the endings and genders.
std::vector<Argument> TrialValues::runs_of(const std::string& letter,
                                           std::vector<std::string> endings, const AskedTag& asked,
                                           TagId tag) {
    std::string start;
    for (std::size_t count = 1; count < asked.rule->max_chars; ++count) {
        start += letter;
    }
    endings.push_back(letter);
    const std::vector<std::string> genders = asked.questions.contains(Question::kGender)
                                                 ? asked.rule->passed_genders()
                                                 : std::vector<std::string>(1);
    std::vector<Argument> values;
    for (const std::string& last : endings) {
        const std::string& text = texts_.emplace_back(start + last);
        for (const std::string& gender : genders) {
            values.emplace_back(tag, text, GenderId(gender));
        }
    }
    return values;
}

void TrialValues::add_texts(const AskedTag& asked, TagTrials& trials) {
    const TagRule& rule = *asked.rule;
    const std::set<Question>& questions = asked.questions;
    LongestOfEach<bool, std::string> widest;
    LongestOfEach<Ending, std::string> last_letters;
    // Of equally long characters the last is kept, and that should be one that a name can have.
    std::u32string characters = typed_characters(rule, job_.written_in());
    std::ranges::stable_partition(characters, [](char32_t it) { return !is_letter(it); });
    for (const char32_t character : characters) {
        std::string letter;
        append_character(letter, character);
        // A space would let the value wrap.
        const float length = is_blank(character) ? 0 : measure_letter(letter, asked);
        widest.offer(true, length, letter);
        if (questions.contains(Question::kEnding) && is_name_character(character) && length > 0) {
            last_letters.offer(ending_of(letter), length, letter);
        }
    }
    const std::string own = widest.values().front();
    const TagId tag(trials.tag);
    std::ranges::copy(runs_of(own, last_letters.values(), asked, tag),
                      std::back_inserter(trials.values));
    if (const std::string foreign = takes_names(rule) ? longer_name_letter(own, asked) : "";
        !foreign.empty()) {
        trials.foreign_names = runs_of(foreign, last_letters.values(), asked, tag);
    }
}

bool switch_to_foreign_names(Trials& trials) {
    bool has_any = false;
    for (TagTrials& tag : trials) {
        if (!tag.foreign_names.empty()) {
            tag.values = tag.foreign_names;
            has_any = true;
        }
    }
    return has_any;
}

std::size_t count_combinations(const Trials& trials) {
    std::size_t count = 1;
    for (const TagTrials& tag : trials) {
        count = std::min<std::size_t>(count * tag.values.size(), UINT32_MAX);
    }
    return count;
}

void for_each_combination(const Trials& trials, const std::function<void(Arguments)>& visit) {
    std::vector<Argument> arguments;
    for (std::size_t number = 0, count = count_combinations(trials); number < count; ++number) {
        arguments.clear();
        std::size_t rest = number;
        for (const TagTrials& tag : trials) {
            arguments.push_back(tag.values[rest % tag.values.size()]);
            rest /= tag.values.size();
        }
        visit(arguments);
    }
}

}  // namespace kiln::pipeline
