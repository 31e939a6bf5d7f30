#include "pipeline/kinds/text/grammar/form_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostCombinations = 4096;
constexpr std::size_t kMostListedForms = 6;

bool shows(const Markup& markup, std::string_view tag) {
    return std::ranges::any_of(markup,
                               [&](const Segment& it) { return it.is_tag() && it.value == tag; });
}

const Selector* find_answer(const Selectors& values, Question question, std::string_view tag) {
    const auto found = std::ranges::find_if(
        values, [&](const Selector& it) { return it.question == question && it.tag == tag; });
    return found == values.end() ? nullptr : &*found;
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
            if (it.question == Question::kPlural &&
                !context_.grammar.plurals.categories.contains(
                    plural_named(it.word).value_or(Plural::kOther))) {
                findings_.warnings.push_back(at_label(
                    *form.row, language(), Code::kFormUnused,
                    fmt::format("no number takes #{} in {}, so this row is not used; delete it",
                                it.word, language())));
            }
        }
    }

    Selectors choices_for(const Selector& asked) const {
        if (asked.question == Question::kPlural) {
            return plural_choices(asked.tag, context_.grammar);
        }
        std::set<std::string> genders;
        if (const auto names = name_genders_.find(asked.tag); names != name_genders_.end()) {
            genders = names->second;
        } else {
            const std::vector<std::string> passed = context_.rules.get(asked.tag).passed_genders();
            genders.insert(passed.begin(), passed.end());
        }
        Selectors choices;
        for (const std::string& gender : genders.empty() ? std::set{asked.word} : genders) {
            choices.push_back({Question::kGender, asked.tag, gender});
        }
        return choices;
    }

    /// Every set of answers to the questions that the forms of one case ask.
    std::vector<Selectors> all_values(std::string_view case_name) {
        std::vector<Selectors> all(1);
        if (!case_name.empty()) {
            all[0].push_back({Question::kCase, "", std::string(case_name)});
        }
        for (const TextForm& form : forms_) {
            for (const Selector& it :
                 case_of(form.selectors) == case_name ? form.selectors : Selectors()) {
                if (find_answer(all[0], it.question, it.tag) == nullptr) {
                    all = combine(all, choices_for(it));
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

    /// Between #feminine and #few, a feminine few has no winner.
    void find_winner(const Selectors& values) {
        const TextForm* winner = nullptr;
        bool is_clear = true;
        for (const TextForm& form : forms_) {
            if (case_of(form.selectors) == case_of(values) && serves(form.selectors, values)) {
                winner = winner != nullptr ? winner : &form;
                is_clear = is_clear && serves(form.selectors, winner->selectors);
            }
        }
        const auto genderless = std::ranges::find(values, "", &Selector::word);
        if (winner != nullptr && is_clear) {
            served_[winner].push_back(values);
        } else if (genderless != values.end()) {
            findings_.need_genders.insert(genderless->tag);
        } else {
            missing_.push_back(values);
        }
    }

    std::set<std::int64_t> numbers_served(const std::string& tag, const Selectors& values) const {
        const Selector* answer = find_answer(values, Question::kPlural, tag);
        std::set<std::int64_t> served;
        for (const auto& [plural, numbers] : context_.grammar.reach.at(tag)) {
            if (answer == nullptr || answer->word == describe(plural)) {
                served.insert(numbers.begin(), numbers.end());
            }
        }
        return served;
    }

    static std::string examples(const std::set<std::int64_t>& numbers) {
        const auto end =
            std::next(numbers.begin(), std::min<std::ptrdiff_t>(3, std::ssize(numbers)));
        return fmt::format("{}{}", fmt::join(numbers.begin(), end, ", "),
                           end == numbers.end() ? "" : ", …");
    }

    std::string name_with_numbers(const Selectors& values) const {
        std::string text =
            fmt::format("\"{}{}\"", rows_[0].base_label(), spell_form(values, context_));
        for (const Selector& it : values) {
            if (it.question == Question::kPlural) {
                text += fmt::format(" (for {})", examples(numbers_served(it.tag, values)));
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
        const auto is_for_it = [&](const Row& row) { return row.label == label; };
        const auto empty_row = std::ranges::find_if(rows_, is_for_it);
        findings_.faults.push_back(
            empty_row != rows_.end() ? at_text(*empty_row, language(), Code::kFormMissing, message)
                                     : at_label(rows_[0], language(), Code::kFormMissing, message));
    }

    void check_numbers_show(const TextForm& form, const std::vector<Selectors>& served) {
        for (const std::string& tag : context_.signature.numbers) {
            std::set<std::int64_t> numbers;
            for (const Selectors& values : served) {
                numbers.merge(numbers_served(tag, values));
            }
            if (numbers.size() > 1 && !shows(form.markup, tag)) {
                findings_.faults.push_back(
                    at_text(*form.row, language(), Code::kTagMissing,
                            fmt::format("<{}> is missing; this text is shown for {}, so put it in",
                                        tag, examples(numbers))));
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

std::vector<Selectors> combine(const std::vector<Selectors>& forms, const Selectors& choices) {
    std::vector<Selectors> combined;
    for (const Selectors& form : forms) {
        for (const Selector& choice : choices) {
            Selectors& both = combined.emplace_back(form);
            both.insert(std::ranges::upper_bound(both, choice), choice);
        }
    }
    return combined;
}

Selectors plural_choices(const std::string& tag, const Grammar& grammar) {
    Selectors choices;
    for (const auto& [plural, numbers] : grammar.reach.at(tag)) {
        choices.push_back({Question::kPlural, tag, std::string(describe(plural))});
    }
    return choices;
}

}  // namespace kiln::pipeline
