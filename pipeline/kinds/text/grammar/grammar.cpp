#include "pipeline/kinds/text/grammar/grammar.h"

#include <algorithm>

#include "kiln/grammar.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

const std::vector<std::string_view> kCommonGenders{"masculine", "feminine",  "neuter",  "common",
                                                   "animate",   "inanimate", "personal"};

TagRule counter_rule(const TagRules& tags) {
    TagRule counter{.type = TagType::kNumber, .min = 1, .max = 1};
    for (const auto& [name, tag] : tags.by_name) {
        if (tag.type == TagType::kNumber && !tag.is_ordinal) {
            counter.min = std::min(counter.min, tag.min);
            counter.max = std::max(counter.max, tag.max);
            counter.format.most_decimals =
                std::max(counter.format.most_decimals, tag.format.most_decimals);
        }
    }
    return counter;
}

}  // namespace

const PluralReach& Grammar::reach(const TagRule& tag) const {
    const auto [known, is_new] =
        reaches.try_emplace({tag.min, tag.max, tag.is_ordinal, tag.format});
    if (is_new) {
        known->second = find_reach(tag, rules_for(tag));
    }
    return known->second;
}

Grammar with_plurals(Grammar grammar, PluralRules plurals) {
    grammar.plurals = std::move(plurals);
    grammar.has_own_plurals = true;
    grammar.reaches.clear();
    return grammar;
}

Grammar make_grammar(std::span<const LanguageRows> chain, const TagRules& tags,
                     const Options& options) {
    const std::string& language = chain.front().language();
    Grammar grammar{
        .language = language,
        .right_to_left = is_right_to_left(language),
        .plurals = compile_plural_rules(language),
        .ordinals = compile_ordinal_rules(language),
        .counter = counter_rule(tags),
        .declared_genders = options.get_for_language(text_settings::kLanguageGenders, language),
        .declared_cases = options.get_for_language(text_settings::kLanguageCases, language)};
    grammar.genders.merge(known_genders(language, tags, options));
    for (const LanguageRows& language_rows : chain) {
        for (const RowSpan rows : language_rows.labels()) {
            if (const Row* row = find_gender_row(rows)) {
                grammar.genders.insert(gender_in(row));
            }
        }
    }
    return grammar;
}

std::set<std::string> known_genders(const std::string& language, const TagRules& tags,
                                    const Options& options) {
    std::set<std::string> genders(kCommonGenders.begin(), kCommonGenders.end());
    std::ranges::copy(options.get_for_language(text_settings::kLanguageGenders, language),
                      std::inserter(genders, genders.end()));
    for (const auto& [name, tag] : tags.by_name) {
        genders.insert(tag.genders.begin(), tag.genders.end());
    }
    return genders;
}

bool is_gender_row(const Row& row) {
    return !row.form().empty() && canonical(trim(row.form())) == kGenderForm;
}

const Row* find_gender_row(RowSpan rows) {
    const auto found = std::ranges::find_if(rows, [](const Row& row) {
        return has_ink(row.gender) || (is_gender_row(row) && row.has_text());
    });
    return found == rows.end() ? nullptr : &*found;
}

std::string gender_in(const Row* row) {
    static const std::map<std::string, std::string> kShort{
        {"m", "masculine"},  {"masc", "masculine"},  {"male", "masculine"}, {"f", "feminine"},
        {"fem", "feminine"}, {"female", "feminine"}, {"n", "neuter"},       {"neut", "neuter"}};
    if (row == nullptr) {
        return "";
    }
    std::string gender = canonical(trim(has_ink(row->gender) ? row->gender : row->text));
    if (gender.ends_with('.')) {
        gender.pop_back();
    }
    return kShort.contains(gender) ? kShort.at(gender) : gender;
}

std::optional<std::string> fix_for_unknown_gender(const std::string& gender,
                                                  const Grammar& grammar) {
    const bool is_declared = !grammar.declared_genders.empty();
    const std::vector<std::string_view> known =
        is_declared ? std::vector<std::string_view>(grammar.declared_genders.begin(),
                                                    grammar.declared_genders.end())
                    : kCommonGenders;
    if (std::ranges::find(known, gender) != known.end()) {
        return std::nullopt;
    }
    // Any other word would silently take the form that serves every gender.
    return suggest_or_list(gender, known) +
           (is_declared ? "" : " (kiln.toml can list others under [languages])");
}

}  // namespace kiln::pipeline
