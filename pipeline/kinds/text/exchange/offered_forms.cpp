#include "pipeline/kinds/text/exchange/offered_forms.h"

#include <algorithm>

#include "pipeline/kinds/text/catalog/name_check.h"
#include "pipeline/kinds/text/grammar/cldr.h"

namespace kiln::pipeline {
namespace {

using Answers = std::vector<Selectors>;

/// The rows that one tag asks for, and those that it allows besides.
struct TagOffer {
    Answers required{Selectors()};
    Answers optional;
};

bool asks(const std::vector<TextForm>& forms, Question question, const std::string& tag) {
    return std::ranges::any_of(forms, [&](const TextForm& it) {
        return find_selector(it.selectors, question, tag) != nullptr;
    });
}

TagOffer offer_numbers(const std::string& tag, const std::vector<TextForm>& source_forms,
                       const FormContext& context) {
    const ExactNumbers exact = exact_numbers(source_forms, tag);
    TagOffer offer{.required = {}};
    for (const std::int32_t number : exact) {
        offer.required.push_back({{Question::kExact, tag, std::to_string(number)}});
    }
    const Answers plurals = plural_answers(tag, context, exact);
    if (plurals.size() > 1 && asks(source_forms, Question::kPlural, tag)) {
        offer.required.insert(offer.required.end(), plurals.begin(), plurals.end());
    } else if (!plurals.empty()) {
        offer.required.emplace_back();
        offer.optional = plurals.size() > 1 ? plurals : Answers();
    }
    return offer;
}

TagOffer offer_choices(const std::string& tag, const TagRule& rule,
                       const std::vector<TextForm>& source_forms) {
    std::set<Selectors> in_source;
    for (const TextForm& form : source_forms) {
        const Selector* own = find_selector(form.selectors, Question::kChoice, tag);
        in_source.insert(own != nullptr ? Selectors{*own} : Selectors());
    }
    TagOffer offer;
    if (!in_source.empty()) {
        offer.required.assign(in_source.begin(), in_source.end());
    }
    for (const std::string& word : rule.choice_words()) {
        if (const Selectors answer{{Question::kChoice, tag, word}}; !in_source.contains(answer)) {
            offer.optional.push_back(answer);
        }
    }
    return offer;
}

/// A row cannot be for two answers of one tag, such as #0 and #few.
bool asks_twice(const Selectors& selectors) {
    return std::ranges::any_of(selectors, [&](const Selector& it) {
        return std::ranges::count(selectors, it.tag, &Selector::tag) > 1;
    });
}

void add_once(std::vector<std::string>& words, const std::string& word) {
    if (!word.empty() && std::ranges::count(words, word) == 0) {
        words.push_back(word);
    }
}

}  // namespace

FormOffers::FormOffers(const Catalog& catalog) : catalog_(catalog) {
    const Grammar& grammar = catalog.grammars.front();
    genders_ = grammar.declared_genders.empty() ? usual_genders(grammar.language)
                                                : grammar.declared_genders;
    cases_ =
        grammar.declared_cases.empty() ? usual_cases(grammar.language) : grammar.declared_cases;
    for (const auto& [wanted, request] : find_case_requests(catalog)) {
        add_once(cases_, wanted.second);
    }
    for (const CheckedString& string : catalog.strings) {
        for (const TextForm& form : string.forms) {
            const auto is_counted = [](const Segment& it) { return !it.counter.empty(); };
            names_are_counted_ = names_are_counted_ || std::ranges::any_of(form.markup, is_counted);
        }
    }
}

Answers FormOffers::gender_answers(const std::string& tag, const TagRule& rule,
                                   bool source_chooses) const {
    std::vector<std::string> genders;
    if (rule.type == TagType::kLabel) {
        genders = genders_;
        for (const std::string& gender : catalog_.name_genders.at(tag)) {
            add_once(genders, gender);
        }
    } else if (rule.type == TagType::kText &&
               (source_chooses || (!rule.genders.empty() && !genders_.empty()))) {
        genders = rule.passed_genders();
    }
    Answers answers;
    for (const std::string& gender : genders) {
        answers.push_back({{Question::kGender, tag, gender}});
    }
    return answers.size() > 1 ? answers : Answers();
}

std::vector<OfferedForm> FormOffers::for_label(const CheckedString& string,
                                               const std::vector<TextForm>& source_forms,
                                               const FormContext& context) const {
    std::vector<Selectors> required(1);
    std::vector<Answers> optional_choices;
    for (const auto& [tag, rule] : context.signature.tags) {
        TagOffer offer;
        if (rule->type == TagType::kChoice) {
            offer = offer_choices(tag, *rule, source_forms);
        } else if (rule->type != TagType::kNumber) {
            offer.optional = gender_answers(tag, *rule, asks(source_forms, Question::kGender, tag));
        } else if (rule->fallback_tag.empty()) {
            offer = offer_numbers(tag, source_forms, context);
        }
        required = combine(required, offer.required);
        optional_choices.push_back(std::move(offer.optional));
    }
    if (const Answers plurals = plural_answers(kCounterTag, context, {});
        string.is_name && names_are_counted_ && plurals.size() > 1 &&
        context.signature.numbers.empty()) {
        optional_choices.push_back(plurals);
    }
    if (string.is_name) {
        optional_choices.emplace_back();
        for (const std::string& name : cases_) {
            optional_choices.back().push_back({{Question::kCase, "", name}});
        }
    }
    std::vector<OfferedForm> forms;
    for (const Selectors& selectors : required) {
        forms.push_back({selectors, true});
    }
    for (const Answers& choices : optional_choices) {
        for (const Selectors& selectors : combine(required, choices)) {
            if (!asks_twice(selectors)) {
                forms.push_back({selectors, false});
            }
        }
    }
    return forms;
}

}  // namespace kiln::pipeline
