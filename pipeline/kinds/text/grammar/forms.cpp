#include "pipeline/kinds/text/grammar/forms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "pipeline/names/suggestion.h"

namespace kiln::pipeline {
namespace {

using Names = std::vector<std::string_view>;

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

bool can_answer(TagType type, Question question) {
    return question == Question::kPlural ? type == TagType::kNumber
                                         : type == TagType::kText || type == TagType::kLabel;
}

Names own_choosers(Question question, const FormContext& context) {
    Names names;
    for (const auto& [name, type] : context.signature.tags) {
        if (can_answer(type, question)) {
            names.push_back(name);
        }
    }
    return names;
}

/// Tags that the text lacks, but that the game passes all the same, as it does the player to every
/// string. The source text itself says what is passed. A name has the number that counts it.
Names outside_choosers(Question question, const FormContext& context) {
    const Signature& signature = context.signature;
    if (signature.is_name && question == Question::kPlural) {
        return {kCounterTag};
    }
    Names names;
    for (const auto& [name, rule] : context.rules.by_name) {
        const bool is_passed = signature.is_being_read || rule.type == TagType::kText;
        if (is_passed && can_answer(rule.type, question)) {
            names.push_back(name);
        }
    }
    return names;
}

Names implied_choosers(Question question, const FormContext& context) {
    const Names own = own_choosers(question, context);
    return own.empty() ? outside_choosers(question, context) : own;
}

std::string choose_tag(Question question, std::string_view word, const FormContext& context) {
    const Names tags = implied_choosers(question, context);
    if (tags.size() > 1) {
        refuse("<{}> could each choose #{}; name the one that does, as in #{}={}",
               fmt::join(tags, "> and <"), word, tags.front(), word);
    }
    if (tags.empty() && question == Question::kPlural) {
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

void check_chooser(Question question, const std::string& tag, const FormContext& context) {
    Names tags = own_choosers(question, context);
    std::ranges::copy(outside_choosers(question, context), std::back_inserter(tags));
    if (std::ranges::find(tags, tag) == tags.end()) {
        refuse("<{}> is not a tag that can choose a {} here{}", tag,
               question == Question::kPlural ? "plural" : "gender", did_you_mean(tag, tags));
    }
}

[[noreturn]] void refuse_word(std::string_view word, const FormContext& context) {
    Names words(context.grammar.genders.begin(), context.grammar.genders.end());
    for (const Plural plural : context.grammar.plurals.categories) {
        words.push_back(describe(plural));
    }
    const std::vector<std::string>& cases = context.grammar.declared_cases;
    words.insert(words.end(), cases.begin(), cases.end());
    const bool may_be_case = context.signature.is_name;
    refuse("#{} is not a plural{} of {}{}", word,
           may_be_case ? ", a gender or a case" : " or a gender", context.grammar.language,
           suggest_or_list(word, words));
}

bool is_case(const std::string& word, const FormContext& context) {
    const std::vector<std::string>& declared = context.grammar.declared_cases;
    const Names genders(context.grammar.genders.begin(), context.grammar.genders.end());
    return context.signature.is_name && !word.empty() &&
           (declared.empty() ? !nearest(word, genders) : std::ranges::count(declared, word) > 0);
}

Selector parse_word(const std::string& typed, const FormContext& context) {
    const std::size_t equals = typed.find('=');
    const bool names_tag = equals != std::string::npos;
    Selector selector{.word = names_tag ? typed.substr(equals + 1) : typed};
    if (plural_named(selector.word)) {
        selector.question = Question::kPlural;
    } else if (context.grammar.genders.contains(selector.word)) {
        selector.question = Question::kGender;
    } else if (!names_tag && is_case(selector.word, context)) {
        selector.question = Question::kCase;
        return selector;
    } else {
        refuse_word(selector.word, context);
    }
    selector.tag =
        names_tag ? typed.substr(0, equals) : choose_tag(selector.question, selector.word, context);
    check_chooser(selector.question, selector.tag, context);
    return selector;
}

}  // namespace

Selectors parse_form(std::string_view form, const FormContext& context) {
    Selectors selectors;
    for (const std::string& word : form_words(form)) {
        selectors.push_back(parse_word(word, context));
    }
    std::ranges::sort(selectors);
    const auto asks_the_same = [](const Selector& a, const Selector& b) {
        return a.question == b.question && a.tag == b.tag;
    };
    if (const auto twice = std::ranges::adjacent_find(selectors, asks_the_same);
        twice != selectors.end()) {
        refuse("a row cannot be for both #{} and #{}; give each a row of its own", twice[0].word,
               twice[1].word);
    }
    return selectors;
}

std::string spell_form(const Selectors& selectors, const FormContext& context) {
    std::string form;
    for (const Question question : {Question::kCase, Question::kGender, Question::kPlural}) {
        for (const Selector& it : selectors) {
            if (it.question == question) {
                const bool is_implied =
                    it.tag.empty() || implied_choosers(question, context) == Names{it.tag};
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

void sort_forms(std::vector<TextForm>& forms) {
    // The last is also what shows when none suits, so among equals that is the most usual.
    const auto rank = [](const TextForm& form) {
        const auto is_usual = [](const Selector& it) {
            return it.word == "other" || it.word == "masculine";
        };
        return std::tuple(case_of(form.selectors).empty(), -std::ssize(form.selectors),
                          std::ranges::count_if(form.selectors, is_usual));
    };
    std::ranges::sort(forms, [&](const TextForm& a, const TextForm& b) {
        return rank(a) != rank(b) ? rank(a) < rank(b) : a.selectors < b.selectors;
    });
}

}  // namespace kiln::pipeline
