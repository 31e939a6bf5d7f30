#include "pipeline/kinds/text/keys/number_signs.h"

#include <algorithm>
#include <map>

#include "pipeline/kinds/text/grammar/grammar.h"
#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/kinds/text/tags/markup.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Returns whether someone typed a `#` into the label. One that a reader added for the file's own
/// plurals surely starts a form.
bool has_typed_sign(const Row& row) {
    return row.dialect.counting == Counting::kNone && !trim(row.label.substr(row.key_size)).empty();
}

/// The rows whose labels agree up to their first `#`. If one is a form, then all are, so that a
/// misspelled one is reported.
class Family {
public:
    Family(const std::vector<Row*>& rows, const KeyRules& rules,
           const std::set<std::string>& genders)
        : rows_(rows), rules_(rules), genders_(genders) {}

    bool has_forms() const {
        const auto has_form = [&](const Row* row) {
            const std::vector<std::string> words = form_words(row->form());
            return !words.empty() && is_form_word(words[0]);
        };
        return !rows_[0]->base_label().empty() &&
               (is_name() || std::ranges::any_of(rows_, has_form));
    }

private:
    bool is_name() const {
        const std::string label = canonical(trim(rows_[0]->base_label()));
        return std::ranges::any_of(rules_.tags.by_name, [&](const auto& tag) {
            return tag.second.labels && tag.second.labels->matches(label);
        });
    }

    bool is_form_word(const std::string& word) const {
        if (const std::size_t equals = word.find('='); equals != std::string::npos) {
            return rules_.tags.find(word.substr(0, equals)) != nullptr || has_tags_;
        }
        if (word == kGenderForm || (word == "other" && rows_.size() > 1)) {
            return true;
        }
        // A number is a form only beside a row for all other numbers.
        if (!word.empty() && std::ranges::all_of(word, is_digit)) {
            return has_numbers_ && has_plain_row_;
        }
        const auto lists_it = [&](const auto& tag) {
            return std::ranges::count(tag.second.choice_words(), word) > 0;
        };
        // Any declared tag may choose, even one that the text does not show.
        const bool has_chooser = has_tags_ || !rules_.tags.by_name.empty();
        std::vector<std::string_view> known{"zero", "one", "two", "few", "many", "other"};
        known.insert(known.end(), genders_.begin(), genders_.end());
        const bool may_be_typo = word.size() > 2 && rows_.size() > 1 && nearest(word, known);
        return std::ranges::any_of(rules_.tags.by_name, lists_it) ||
               (has_chooser && (std::ranges::count(known, word) > 0 || may_be_typo));
    }

    bool has_filled_values(const Row& row) const {
        Syntaxes filled = value_syntaxes(row.text, row.dialect, rules_.tags.placeholders);
        filled.bits &= rules_.tags.placeholders.filled.bits;
        return !find_values(row.text, filled, row.dialect).empty();
    }

    bool any_row_has(bool (*is_wanted)(const TagRule* rule, bool is_literal)) const {
        return std::ranges::any_of(rows_, [&](const Row* row) {
            const auto is_it = [&](const Segment& it) {
                return it.is_tag() &&
                       is_wanted(rules_.tags.find(it.value), row->dialect.is_literal);
            };
            return std::ranges::any_of(parse_markup(row->text), is_it) || has_filled_values(*row);
        });
    }

    const std::vector<Row*>& rows_;
    const KeyRules& rules_;
    const std::set<std::string>& genders_;
    const bool has_plain_row_ =
        std::ranges::any_of(rows_, [](const Row* it) { return !has_typed_sign(*it); });
    const bool has_tags_ = any_row_has(
        [](const TagRule* rule, bool is_literal) { return rule != nullptr || !is_literal; });
    const bool has_numbers_ = any_row_has([](const TagRule* rule, bool) {
        return rule != nullptr && rule->type == TagType::kNumber;
    });
};

}  // namespace

void settle_number_signs(LanguageFiles& source, const KeyRules& rules) {
    std::map<std::uint64_t, std::vector<Row*>> families;
    for_each_row(source, [&](Row& row) {
        if (has_typed_sign(row)) {
            families[row.id.value];
        }
    });
    if (families.empty()) {
        return;
    }
    std::set<std::string> genders = rules.genders;
    for_each_row(source, [&](Row& row) {
        if (const auto family = families.find(row.id.value); family != families.end()) {
            family->second.push_back(&row);
        }
        if (has_ink(row.gender) || is_gender_row(row)) {
            genders.insert(gender_in(&row));
        }
    });
    for (const auto& [id, rows] : families) {
        const bool has_forms = Family(rows, rules, genders).has_forms();
        for (Row* row : rows) {
            if (has_forms && has_typed_sign(*row)) {
                row->exact_id = {};
            } else if (has_typed_sign(*row)) {
                *row = without_form(*row);
            }
        }
    }
}

}  // namespace kiln::pipeline
