#include "pipeline/kinds/text/grammar/forms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "pipeline/kinds/text/placeholders/filling.h"
#include "pipeline/names/suggestion.h"

namespace kiln::pipeline {
namespace {

using NameList = std::vector<std::string_view>;

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

bool is_of_number(Question question) {
    return question == Question::kPlural || question == Question::kExact;
}

/// A number tag that has a fallback tag chooses no form, since that one does.
bool can_answer(const TagRule& rule, Question question) {
    if (is_of_number(question)) {
        return rule.type == TagType::kNumber && rule.fallback_tag.empty();
    }
    return question == Question::kChoice
               ? rule.type == TagType::kChoice
               : rule.type == TagType::kText || rule.type == TagType::kLabel;
}

NameList own_choosers(Question question, const FormContext& context) {
    NameList names;
    for (const auto& [name, rule] : context.signature.tags) {
        if (can_answer(*rule, question)) {
            names.push_back(name);
        }
    }
    return names;
}

/// Tags that the text lacks, but that the game passes all the same, as it does the player to every
/// string. The source text itself says what is passed. A name has the number that counts it.
NameList outside_choosers(Question question, const FormContext& context) {
    const Signature& signature = context.signature;
    if (signature.is_name && is_of_number(question)) {
        return {kCounterTag};
    }
    NameList names;
    for (const auto& [name, rule] : context.rules.by_name) {
        const bool is_passed = signature.is_being_read || rule.type == TagType::kText;
        if (is_passed && can_answer(rule, question) && !signature.tags.contains(name)) {
            names.push_back(name);
        }
    }
    return names;
}

NameList implied_choosers(Question question, const FormContext& context) {
    const NameList own = own_choosers(question, context);
    // In a file's own plurals, any other number only shows.
    const bool is_counted = context.signature.own.dialect.counting != Counting::kNone;
    if (is_counted && is_of_number(question) && std::ranges::count(own, kCountTag) > 0) {
        return {kCountTag};
    }
    return own.empty() ? outside_choosers(question, context) : own;
}

NameList all_choosers(Question question, const FormContext& context) {
    NameList tags = own_choosers(question, context);
    std::ranges::copy(outside_choosers(question, context), std::back_inserter(tags));
    return tags;
}

/// Returns the choices that list a word.
NameList choices_with(const std::string& word, const FormContext& context) {
    NameList tags = all_choosers(Question::kChoice, context);
    std::erase_if(tags, [&](std::string_view tag) {
        return std::ranges::count(context.rule_of(tag).choice_words(), word) == 0;
    });
    return tags;
}

std::string choose_tag(Question question, const std::string& word, const FormContext& context) {
    const NameList tags = question == Question::kChoice ? choices_with(word, context)
                                                        : implied_choosers(question, context);
    if (tags.size() > 1) {
        std::vector<std::string> spelled;
        for (const std::string_view tag : tags) {
            spelled.push_back(context.rule_of(tag).spell(tag));
        }
        refuse("{} could each choose #{}; name the one that does, as in #{}={}",
               fmt::join(spelled, " and "), word, tags.front(), word);
    }
    if (tags.empty() && is_of_number(question)) {
        refuse(
            "no number chooses #{}; the source text needs a tag that has type = \"number\" under "
            "[tags] in kiln.toml",
            word);
    }
    if (tags.empty()) {
        refuse("nothing in this text has a gender that could choose #{}; remove the row", word);
    }
    return std::string(tags.front());
}

void check_chooser(const Selector& it, const FormContext& context) {
    const NameList tags = all_choosers(it.question, context);
    const TagRule& rule = context.rule_of(it.tag);
    const std::vector<std::string> words = rule.choice_words();
    if (it.question == Question::kChoice && (!rule.is_open || it.word.empty()) &&
        std::ranges::count(words, it.word) == 0) {
        refuse("\"{}\" is not among the choices of {}{}", it.word, rule.spell(it.tag),
               suggest_or_list(it.word, NameList(words.begin(), words.end())));
    }
    if (std::ranges::find(tags, it.tag) == tags.end()) {
        if (it.question == Question::kChoice) {
            refuse(
                "no row of the source text depends on {}, so the game may not pass it; remove "
                "this row",
                rule.spell(it.tag));
        }
        refuse("{} is not a tag that can choose a {} here{}", rule.spell(it.tag),
               is_of_number(it.question) ? "plural" : "gender", did_you_mean(it.tag, tags));
    }
}

[[noreturn]] void refuse_word(std::string_view word, const FormContext& context) {
    NameList words(context.grammar.genders.begin(), context.grammar.genders.end());
    for (const Plural plural : context.grammar.plurals.categories) {
        words.push_back(describe(plural));
    }
    const std::vector<std::string>& cases = context.grammar.declared_cases;
    words.insert(words.end(), cases.begin(), cases.end());
    std::vector<std::string> choices;
    for (const std::string_view tag : all_choosers(Question::kChoice, context)) {
        std::ranges::copy(context.rule_of(tag).choice_words(), std::back_inserter(choices));
    }
    words.insert(words.end(), choices.begin(), choices.end());
    const bool may_be_case = context.signature.is_name;
    refuse("#{} is not a plural{} of {}{}", word,
           may_be_case ? ", a gender or a case" : " or a gender", context.grammar.language,
           suggest_or_list(word, words));
}

bool is_case(const std::string& word, const FormContext& context) {
    const std::vector<std::string>& declared = context.grammar.declared_cases;
    const NameList genders(context.grammar.genders.begin(), context.grammar.genders.end());
    return context.signature.is_name && !word.empty() &&
           (declared.empty() ? !nearest(word, genders) : std::ranges::count(declared, word) > 0);
}

/// Returns a word that is a whole number in its shortest spelling, so that #01 is #1.
std::optional<std::string> as_exact_number(const std::string& word) {
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc::invalid_argument) {
        return std::nullopt;
    }
    if (error != std::errc() || end != word.data() + word.size()) {
        refuse("#{} is not a whole number within ±2,147,483,647, so it cannot have a row", word);
    }
    return std::to_string(number);
}

/// Fills in the question of a selector that has its word, and its tag if the row names one.
void find_question(Selector& it, const FormContext& context) {
    const bool is_choice = it.tag.empty() ? !choices_with(it.word, context).empty()
                                          : context.rule_of(it.tag).type == TagType::kChoice;
    const bool is_gender = context.grammar.genders.contains(it.word);
    if (is_choice && (!it.tag.empty() || (!is_gender && !plural_named(it.word)))) {
        it.question = Question::kChoice;
    } else if (plural_named(it.word)) {
        it.question = Question::kPlural;
    } else if (is_gender) {
        it.question = Question::kGender;
    } else if (const std::optional<std::string> number = as_exact_number(it.word)) {
        it.question = Question::kExact;
        it.word = *number;
    } else if (it.tag.empty() && is_case(it.word, context)) {
        it.question = Question::kCase;
    } else {
        refuse_word(it.word, context);
    }
}

Selector parse_word(const std::string& typed, const FormContext& context) {
    const std::size_t equals = typed.find('=');
    const bool names_tag = equals != std::string::npos;
    Selector selector{.tag = names_tag ? typed.substr(0, equals) : "",
                      .word = names_tag ? typed.substr(equals + 1) : typed};
    find_question(selector, context);
    if (selector.question == Question::kCase) {
        return selector;
    }
    if (selector.tag.empty()) {
        selector.tag = choose_tag(selector.question, selector.word, context);
    }
    check_chooser(selector, context);
    return selector;
}

/// A bare number is read as the word of a choice that lists it.
bool is_read_as_choice(const Selector& it, const FormContext& context) {
    return it.question == Question::kExact && !choices_with(it.word, context).empty();
}

bool ask_the_same(const Selector& a, const Selector& b) {
    return a.tag == b.tag &&
           (a.question == b.question || (is_of_number(a.question) && is_of_number(b.question)));
}

}  // namespace

const TagRule& FormContext::rule_of(std::string_view tag) const {
    if (const auto own = signature.tags.find(tag); own != signature.tags.end()) {
        return *own->second;
    }
    return tag == kCounterTag ? grammar.counter : rules.get(tag);
}

Selectors parse_form(std::string_view form, const FormContext& context) {
    Selectors selectors;
    for (const std::string& word : form_words(form)) {
        Selector selector = parse_word(word, context);
        for (const Selector& earlier : selectors) {
            if (ask_the_same(earlier, selector)) {
                refuse("a row cannot be for both #{} and #{}; give each a row of its own",
                       earlier.word, selector.word);
            }
        }
        selectors.push_back(std::move(selector));
    }
    std::ranges::sort(selectors);
    return selectors;
}

std::string spell_form(const Selectors& selectors, const FormContext& context) {
    std::string form;
    for (const Question question : {Question::kCase, Question::kChoice, Question::kGender,
                                    Question::kExact, Question::kPlural}) {
        for (const Selector& it : selectors) {
            if (it.question == question) {
                const bool is_implied =
                    it.tag.empty() || (question != Question::kChoice &&
                                       implied_choosers(question, context) == NameList{it.tag} &&
                                       !is_read_as_choice(it, context));
                form += fmt::format("#{}{}", is_implied ? "" : it.tag + "=", it.word);
            }
        }
    }
    return form;
}

std::string_view case_of(const Selectors& selectors) {
    const bool has_case = !selectors.empty() && selectors.front().question == Question::kCase;
    return has_case ? selectors.front().word : std::string_view();
}

bool serves(const Selectors& form, const Selectors& values) {
    return std::ranges::includes(values, form);
}

std::int32_t exact_number(const Selector& selector) { return std::stoi(selector.word); }

ExactNumbers exact_numbers(const std::vector<TextForm>& forms, std::string_view tag,
                           std::string_view case_name) {
    ExactNumbers numbers;
    for (const TextForm& form : forms) {
        const Selector* exact = find_selector(form.selectors, Question::kExact, tag);
        if (exact != nullptr && case_of(form.selectors) == case_name) {
            numbers.insert(exact_number(*exact));
        }
    }
    return numbers;
}

const Selector* find_selector(const Selectors& selectors, Question question, std::string_view tag) {
    const auto found = std::ranges::find_if(
        selectors, [&](const Selector& it) { return it.question == question && it.tag == tag; });
    return found == selectors.end() ? nullptr : &*found;
}

Selectors without_beaten_plurals(Selectors selectors) {
    for (std::size_t index = selectors.size(); index-- > 0;) {
        if (const Selector& it = selectors[index];
            it.question == Question::kPlural &&
            find_selector(selectors, Question::kExact, it.tag) != nullptr) {
            selectors.erase(selectors.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    return selectors;
}

void sort_forms(std::vector<TextForm>& forms) {
    // The loader shows the last form if none suits, so among equals the most usual comes last.
    const auto rank = [](const TextForm& form) {
        const auto is_usual = [](const Selector& it) {
            return it.word == "other" || it.word == "masculine";
        };
        return std::tuple(
            case_of(form.selectors).empty(), -std::ssize(form.selectors),
            -std::ranges::count(form.selectors, Question::kExact, &Selector::question),
            std::ranges::count_if(form.selectors, is_usual));
    };
    std::ranges::sort(forms, [&](const TextForm& a, const TextForm& b) {
        return rank(a) != rank(b) ? rank(a) < rank(b) : a.selectors < b.selectors;
    });
}

}  // namespace kiln::pipeline
