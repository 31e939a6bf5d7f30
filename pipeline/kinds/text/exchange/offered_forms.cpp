#include "pipeline/kinds/text/exchange/offered_forms.h"

#include <algorithm>

#include "pipeline/kinds/text/catalog/name_check.h"
#include "pipeline/kinds/text/grammar/cldr.h"

namespace kiln::pipeline {
namespace {

bool chooses(const std::vector<TextForm>& forms, const std::string& tag) {
    return std::ranges::any_of(forms, [&](const TextForm& it) {
        return std::ranges::count(it.selectors, tag, &Selector::tag) > 0;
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

Selectors FormOffers::gender_choices(const std::string& tag, const TagRule& rule,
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
    Selectors choices;
    for (const std::string& gender : genders) {
        choices.push_back({Question::kGender, tag, gender});
    }
    return choices;
}

std::vector<OfferedForm> FormOffers::for_label(const CheckedString& string,
                                               const std::vector<TextForm>& source_forms,
                                               const FormContext& context) const {
    std::vector<Selectors> required(1);
    std::vector<Selectors> optional_choices;
    for (const auto& [tag, type] : context.signature.tags) {
        const bool source_chooses = chooses(source_forms, tag);
        const Selectors choices = type == TagType::kNumber
                                      ? plural_choices(tag, context.grammar)
                                      : gender_choices(tag, context.rules.get(tag), source_chooses);
        if (choices.size() > 1 && type == TagType::kNumber && source_chooses) {
            required = combine(required, choices);
        } else if (choices.size() > 1) {
            optional_choices.push_back(choices);
        }
    }
    if (const Selectors plurals = plural_choices(kCounterTag, context.grammar);
        string.is_name && names_are_counted_ && plurals.size() > 1 &&
        context.signature.numbers.empty()) {
        optional_choices.push_back(plurals);
    }
    if (string.is_name) {
        optional_choices.emplace_back();
        for (const std::string& name : cases_) {
            optional_choices.back().push_back({Question::kCase, "", name});
        }
    }
    std::vector<OfferedForm> forms;
    for (const Selectors& selectors : required) {
        forms.push_back({selectors, true});
    }
    for (const Selectors& choices : optional_choices) {
        for (const Selectors& selectors : combine(required, choices)) {
            forms.push_back({selectors, false});
        }
    }
    return forms;
}

}  // namespace kiln::pipeline
