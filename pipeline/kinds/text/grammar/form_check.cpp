#include "pipeline/kinds/text/grammar/form_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/kinds/text/sheets/missing_rows.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostCombinations = 4096;
constexpr std::size_t kMostListedForms = 6;

bool shows(const Markup& markup, std::string_view tag) {
    return std::ranges::any_of(markup,
                               [&](const Segment& it) { return it.is_tag() && it.value == tag; });
}

/// An exact number is more particular than any plural of its tag.
bool is_as_particular(const Selectors& winner, const Selectors& other) {
    return std::ranges::all_of(other, [&](const Selector& it) {
        return std::ranges::binary_search(winner, it) ||
               (it.question == Question::kPlural &&
                find_selector(winner, Question::kExact, it.tag) != nullptr);
    });
}

/// Sorts numbers, and keeps each once.
void put_in_order(std::vector<Number>& numbers) {
    const auto key = [](const Number& it) { return std::pair(to_double(it), it.whole); };
    std::ranges::sort(numbers, {}, key);
    numbers.erase(std::ranges::unique(numbers, {}, key).begin(), numbers.end());
}

class FormCheck {
public:
    FormCheck(const std::vector<TextForm>& forms, RowSpan rows, const FormContext& context,
              const NameGenders& name_genders)
        : forms_(forms), rows_(rows), context_(context), name_genders_(name_genders) {}

    FormFindings run() {
        std::set<std::string_view> cases{""};
        for (const TextForm& form : forms_) {
            cases.insert(case_of(form.selectors));
            check_alone(form);
        }
        for (const std::string_view name : cases) {
            for (const Selectors& values : all_values(name)) {
                find_winner(values);
            }
        }
        report_missing();
        for (const auto& [form, served] : served_) {
            check_numbers_show(*form, served);
        }
        return std::move(findings_);
    }

private:
    const std::string& language() const { return context_.grammar.language; }

    void check_alone(const TextForm& form) {
        if (&form != forms_.data() && (&form)[-1].selectors == form.selectors) {
            findings_.faults.push_back(
                at_label(*form.row, language(), Code::kLabelDuplicate,
                         fmt::format("this is the same form as {}; delete one of them",
                                     place_of(*(&form)[-1].row))));
        }
        for (const Selector& it : form.selectors) {
            if (const std::string cause = why_unused(it); !cause.empty()) {
                findings_.warnings.push_back(
                    at_label(*form.row, language(), Code::kFormUnused,
                             cause + ", so this row is not used; delete it"));
            }
        }
    }

    /// Returns an empty text for a selector that may be met.
    std::string why_unused(const Selector& it) const {
        const TagRule& rule = context_.rule_of(it.tag);
        if (it.question == Question::kPlural &&
            !context_.grammar.rules_for(rule).categories.contains(
                plural_named(it.word).value_or(Plural::kOther))) {
            return fmt::format("no {} takes #{} in {}", rule.is_ordinal ? "ordinal" : "number",
                               it.word, language());
        }
        if (it.question == Question::kExact &&
            (exact_number(it) < rule.min || exact_number(it) > rule.max)) {
            return fmt::format("{} lies outside the min and max of {}", it.word,
                               it.tag == kCounterTag ? "every number" : rule.spell(it.tag));
        }
        return "";
    }

    bool is_asked(Question question, const std::string& tag, std::string_view case_name) const {
        return std::ranges::any_of(forms_, [&](const TextForm& form) {
            return case_of(form.selectors) == case_name &&
                   find_selector(form.selectors, question, tag) != nullptr;
        });
    }

    /// An exact number is in its plural category too, whose rows serve it where it has none.
    std::vector<Selectors> number_answers(const std::string& tag,
                                          std::string_view case_name) const {
        const TagRule& rule = context_.rule_of(tag);
        const ExactNumbers exact = exact_numbers(forms_, tag, case_name);
        std::vector<Selectors> answers = plural_answers(tag, context_, exact);
        if (!answers.empty() && !is_asked(Question::kPlural, tag, case_name)) {
            answers.assign(1, Selectors());
        }
        for (const std::int32_t number : exact) {
            const Plural plural = plural_of(context_.grammar.rules_for(rule).full_ranges,
                                            round_number({number}, rule.format));
            if (number >= rule.min && number <= rule.max) {
                answers.push_back({{Question::kPlural, tag, std::string(describe(plural))},
                                   {Question::kExact, tag, std::to_string(number)}});
            }
        }
        return answers;
    }

    /// An open choice has the words of its rows, and one answer for all others.
    std::vector<Selectors> choice_answers(const std::string& tag) const {
        const TagRule& rule = context_.rule_of(tag);
        std::set<Selectors> answers;
        for (const std::string& word : rule.choice_words()) {
            answers.insert(Selectors{{Question::kChoice, tag, word}});
        }
        for (const TextForm& form :
             rule.is_open ? std::span(forms_) : std::span<const TextForm>()) {
            const Selector* own = find_selector(form.selectors, Question::kChoice, tag);
            answers.insert({own != nullptr ? Selectors{*own} : Selectors(), Selectors()});
        }
        return {answers.begin(), answers.end()};
    }

    std::vector<Selectors> gender_answers(const Selector& asked) const {
        std::set<std::string> genders;
        if (const auto names = name_genders_.find(asked.tag); names != name_genders_.end()) {
            genders = names->second;
        } else {
            const std::vector<std::string> passed = context_.rule_of(asked.tag).passed_genders();
            genders.insert(passed.begin(), passed.end());
        }
        std::vector<Selectors> answers;
        for (const std::string& gender : genders.empty() ? std::set{asked.word} : genders) {
            answers.push_back({{Question::kGender, asked.tag, gender}});
        }
        return answers;
    }

    std::vector<Selectors> answers_to(const Selector& asked, std::string_view case_name) const {
        switch (asked.question) {
            case Question::kCase: return {Selectors{asked}};
            case Question::kGender: return gender_answers(asked);
            case Question::kChoice: return choice_answers(asked.tag);
            default: return number_answers(asked.tag, case_name);
        }
    }

    /// Every set of answers to the questions that the forms of one case ask.
    std::vector<Selectors> all_values(std::string_view case_name) {
        std::vector<Selectors> all(1);
        std::set<std::string> asked;
        for (const TextForm& form : forms_) {
            for (const Selector& it :
                 case_of(form.selectors) == case_name ? form.selectors : Selectors()) {
                if (asked.insert(it.tag).second) {
                    all = combine(all, answers_to(it, case_name));
                }
                if (all.size() > kMostCombinations) {
                    findings_.faults.push_back(at_label(
                        rows_[0], language(), Code::kTextTooComplex,
                        "its forms depend on more than 4,096 sets of values; split the text"));
                    return {};
                }
            }
        }
        return all;
    }

    /// Finds the form that serves these values. There is none if two are equally specific, as
    /// #feminine and #few are for a value that is both.
    void find_winner(const Selectors& values) {
        const TextForm* winner = nullptr;
        bool is_clear = true;
        for (const TextForm& form : forms_) {
            if (case_of(form.selectors) == case_of(values) && serves(form.selectors, values)) {
                winner = winner != nullptr ? winner : &form;
                is_clear = is_clear && is_as_particular(winner->selectors, form.selectors);
            }
        }
        const auto genderless = std::ranges::find(values, "", &Selector::word);
        if (winner != nullptr && is_clear) {
            served_[winner].push_back(values);
        } else if (genderless != values.end()) {
            findings_.need_genders.insert(genderless->tag);
        } else {
            missing_.push_back(without_beaten_plurals(values));
        }
    }

    /// Adds a few of the tag's numbers that the values stand for.
    void add_numbers(const std::string& tag, const Selectors& values,
                     std::vector<Number>& numbers) const {
        if (const Selector* exact = find_selector(values, Question::kExact, tag)) {
            numbers.push_back({exact_number(*exact)});
            return;
        }
        const Selector* answer = find_selector(values, Question::kPlural, tag);
        const PluralReach& reach = context_.grammar.reach(context_.rule_of(tag));
        const ExactNumbers exact = exact_numbers(forms_, tag, case_of(values));
        for (const auto& [plural, unused] : reach) {
            if (answer == nullptr || answer->word == describe(plural)) {
                std::ranges::copy(first_numbers(reach, plural, exact), std::back_inserter(numbers));
            }
        }
    }

    std::string name_with_numbers(const Selectors& values) const {
        std::string text =
            fmt::format("\"{}{}\"", rows_[0].base_label(), spell_form(values, context_));
        for (const Selector& it : values) {
            if (it.question == Question::kPlural) {
                std::vector<Number> numbers;
                add_numbers(it.tag, values, numbers);
                put_in_order(numbers);
                text += fmt::format(" (for {})", list_numbers(numbers, context_.rule_of(it.tag)));
            }
        }
        return text;
    }

    void report_missing() {
        if (missing_.empty()) {
            return;
        }
        std::vector<std::string> names;
        for (const Selectors& values :
             std::span(missing_).first(std::min(missing_.size(), kMostListedForms))) {
            names.push_back(name_with_numbers(values));
        }
        const std::string message =
            fmt::format("there is no text for {}{}; fill in {}", fmt::join(names, " or "),
                        missing_.size() > kMostListedForms ? " and others" : "",
                        missing_.size() > 1 ? "a row for each" : "that row");
        const std::string label =
            fmt::format("{}{}", rows_[0].base_label(), spell_form(missing_[0], context_));
        findings_.faults.push_back(at_missing_row(rows_, label, language(), message));
    }

    void check_numbers_show(const TextForm& form, const std::vector<Selectors>& served) {
        for (const std::string& tag : context_.signature.numbers) {
            const TagRule& rule = context_.rule_of(tag);
            if (rule.is_optional || shows(form.markup, tag)) {
                continue;
            }
            std::vector<Number> numbers;
            for (const Selectors& values : served) {
                add_numbers(tag, values, numbers);
            }
            put_in_order(numbers);
            if (numbers.size() > 1) {
                findings_.faults.push_back(
                    at_text(*form.row, language(), Code::kTagMissing,
                            fmt::format("{} is missing; this text is shown for {}, so put it in",
                                        rule.spell(tag), list_numbers(numbers, rule))));
            }
        }
    }

    const std::vector<TextForm>& forms_;
    RowSpan rows_;
    const FormContext& context_;
    const NameGenders& name_genders_;
    FormFindings findings_;
    std::vector<Selectors> missing_;
    std::map<const TextForm*, std::vector<Selectors>> served_;
};

}  // namespace

FormFindings check_forms(const std::vector<TextForm>& forms, RowSpan rows,
                         const FormContext& context, const NameGenders& name_genders) {
    const bool is_plain = forms.size() == 1 && forms[0].selectors.empty();
    return is_plain && context.signature.numbers.empty()
               ? FormFindings()
               : FormCheck(forms, rows, context, name_genders).run();
}

std::vector<Selectors> combine(const std::vector<Selectors>& forms,
                               const std::vector<Selectors>& answers) {
    std::vector<Selectors> combined;
    for (const Selectors& form : forms) {
        for (const Selectors& answer : answers) {
            std::ranges::merge(form, answer, std::back_inserter(combined.emplace_back()));
        }
    }
    return combined;
}

std::vector<Selectors> plural_answers(const std::string& tag, const FormContext& context,
                                      const ExactNumbers& exact) {
    const PluralReach& reach = context.grammar.reach(context.rule_of(tag));
    std::vector<Selectors> answers;
    for (const auto& [plural, unused] : reach) {
        if (!first_numbers(reach, plural, exact).empty()) {
            answers.push_back({{Question::kPlural, tag, std::string(describe(plural))}});
        }
    }
    return answers;
}

}  // namespace kiln::pipeline
