#include "pipeline/kinds/text/fit/trial_values.h"

#include <algorithm>

#include "kiln/grammar.h"
#include "pipeline/kinds/text/fonts/alphabet.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

Ending ending_of(std::string_view text) {
    EndingFinder finder;
    finder.add(text);
    return finder.ending();
}

/// Of the values that choose the same forms, keeps the longest.
template <class Kind, class Value>
class LongestOfEach {
public:
    void offer(const Kind& kind, float length, const Value& value) {
        auto& best = best_.try_emplace(kind, length, value).first->second;
        best = length >= best.first ? std::pair(length, value) : best;
    }

    std::vector<Value> values() const {
        std::vector<Value> all;
        for (const auto& [kind, best] : best_) {
            all.push_back(best.second);
        }
        return all;
    }

private:
    std::map<Kind, std::pair<float, Value>> best_;
};

/// Digits differ in width, so each is tried in all places after some of the limit's own, with every
/// ending that a plural rule could tell apart.
void add_long_numbers(std::int64_t limit, std::vector<std::int64_t>& numbers) {
    const std::string digits = std::to_string(limit);
    for (std::size_t kept = 0; kept < digits.size(); ++kept) {
        for (char first = '0'; first <= digits[kept]; ++first) {
            for (char filler = '0'; filler <= '9'; ++filler) {
                const std::string text =
                    digits.substr(0, kept) + first + std::string(digits.size() - kept - 1, filler);
                const std::uint64_t hundreds = std::stoull(text) / 100 * 100;
                for (std::uint64_t last = 0; last < 100 && kept < 2; ++last) {
                    numbers.push_back(
                        static_cast<std::int64_t>(std::min<std::uint64_t>(hundreds + last, limit)));
                }
                numbers.push_back(
                    static_cast<std::int64_t>(std::min<std::uint64_t>(std::stoull(text), limit)));
            }
        }
    }
}

std::vector<std::int64_t> numbers_to_try(const TagRule& rule) {
    std::vector<std::int64_t> numbers;
    if (rule.min < 0) {
        add_long_numbers(-rule.min, numbers);
        std::ranges::transform(numbers, numbers.begin(), std::negate());
    }
    add_long_numbers(rule.max, numbers);
    std::ranges::copy(sample_numbers(rule.min, rule.max), std::back_inserter(numbers));
    std::erase_if(numbers, [&](std::int64_t it) { return it < rule.min || it > rule.max; });
    std::ranges::sort(numbers);
    return numbers;
}

void add_asked_tags(const CheckedString& string, std::map<std::string, std::set<Question>>& tags) {
    for (const TextForm& form : string.forms) {
        for (const Segment& segment : form.markup) {
            if (segment.is_value()) {
                tags[segment.value];
            }
            if (!segment.counter.empty()) {
                tags[segment.counter].insert(Question::kPlural);
            }
        }
        for (const Selector& selector : form.selectors) {
            if (!selector.tag.empty() && selector.tag != kCounterTag) {
                tags[selector.tag].insert(selector.question);
            }
        }
    }
}

}  // namespace

Trials TrialValues::for_string(const CheckedString& string) {
    AskedTags tags;
    add_asked_tags(string, tags);
    for (const auto& [tag, unused] : AskedTags(tags)) {
        for (const auto& [inner, questions] : tags_within_names(tag)) {
            tags[inner].insert(questions.begin(), questions.end());
        }
    }
    Trials trials;
    for (const auto& [tag, questions] : tags) {
        const auto [known, is_new] = known_.try_emplace({tag, questions});
        if (is_new) {
            switch (job_.tags.get(tag).type) {
                case TagType::kLabel: known->second = names_for(tag); break;
                case TagType::kNumber: known->second = numbers_for(tag, questions); break;
                default: known->second = texts_for(tag, questions);
            }
        }
        if (!known->second.values.empty()) {
            trials.push_back(known->second);
        }
    }
    return trials;
}

const TrialValues::AskedTags& TrialValues::tags_within_names(const std::string& tag) {
    const auto [known, is_new] = within_names_.try_emplace(tag);
    if (const auto names = job_.catalog.names.find(tag);
        is_new && names != job_.catalog.names.end()) {
        for (const std::size_t index : names->second) {
            add_asked_tags(job_.catalog.strings[index], known->second);
        }
    }
    return known->second;
}

TagTrials TrialValues::names_for(const std::string& tag) const {
    TagTrials trials{tag};
    std::map<std::pair<std::string, Ending>, int> kinds;
    std::string text(table_.format_buffer_size(), '\0');
    for (const std::size_t index : job_.catalog.names.at(tag)) {
        const CheckedString& name = job_.catalog.strings[index];
        const Ending ending = ending_of(format(table_, name.id(), text).text);
        trials.values.emplace_back(TagId(tag), name.id());
        trials.kinds.push_back(
            kinds.try_emplace({name.gender, ending}, kinds.size()).first->second);
    }
    return trials;
}

TagTrials TrialValues::numbers_for(const std::string& tag, const Questions& questions) const {
    const TagRule& rule = job_.tags.get(tag);
    LongestOfEach<std::pair<std::vector<Plural>, Ending>, std::int64_t> longest;
    for (const std::int64_t number : numbers_to_try(rule)) {
        const NumberText written(table_.number_style(), number, rule.grouped);
        std::vector<Plural> plurals;
        for (const Grammar& grammar : job_.catalog.grammars) {
            plurals.push_back(questions.contains(Question::kPlural)
                                  ? plural_of(grammar.plurals.ranges, number)
                                  : Plural::kOther);
        }
        const Ending ending =
            questions.contains(Question::kEnding) ? ending_of(written.text()) : Ending::kUnknown;
        longest.offer({plurals, ending}, measure_(written.text()), number);
    }
    TagTrials trials{tag};
    for (const std::int64_t number : longest.values()) {
        trials.values.emplace_back(TagId(tag), number);
    }
    return trials;
}

TagTrials TrialValues::texts_for(const std::string& tag, const Questions& questions) {
    const TagRule& rule = job_.tags.get(tag);
    LongestOfEach<bool, std::string> widest;
    LongestOfEach<Ending, std::string> last_letters;
    for (const char32_t character : typed_characters(rule, job_.written_in())) {
        std::string letter;
        append_character(letter, character);
        // Twice, since a letter can be kerned against itself. A space would let the value wrap.
        const float length = is_blank(character) ? 0 : measure_(letter + letter);
        widest.offer(true, length, letter);
        if (questions.contains(Question::kEnding) && is_name_character(character) && length > 0) {
            last_letters.offer(ending_of(letter), length, letter);
        }
    }
    std::string start;
    for (std::size_t count = 1; count < rule.max_chars; ++count) {
        start += widest.values().front();
    }
    std::vector<std::string> endings = last_letters.values();
    endings.push_back(widest.values().front());
    const std::vector<std::string> genders =
        questions.contains(Question::kGender) ? rule.passed_genders() : std::vector<std::string>(1);

    TagTrials trials{tag};
    for (const std::string& last : endings) {
        const std::string& text = texts_.emplace_back(start + last);
        for (const std::string& gender : genders) {
            trials.values.emplace_back(TagId(tag), text, GenderId(gender));
        }
    }
    return trials;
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
