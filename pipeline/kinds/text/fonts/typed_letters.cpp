#include "pipeline/kinds/text/fonts/typed_letters.h"

#include <algorithm>

#include "pipeline/kinds/text/fonts/alphabet.h"
#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/kinds/text/packing/table_packer.h"
#include "pipeline/kinds/text/values/upper_case.h"

namespace kiln::pipeline {

void TypedLetters::note(const Segment& tag, const Row& row) {
    if (seen_.emplace(tag.value, tag.rule, tag.format, tag.use.is_upper).second) {
        uses_.push_back({&tag, &row});
    }
}

void TypedLetters::add_to(FontShaper& shaper, const std::set<char32_t>& neighbors,
                          MissingGlyphs& missing) const {
    if (uses_.empty()) {
        return;
    }
    const std::set<char32_t> left_out = add_alphabet(shaper, possible_letters(), neighbors);
    // Capitals come first, since the widest that is tried may be narrower among them.
    for (const bool is_upper : {true, false}) {
        const auto has_names = [&](const Use& it) {
            return it.tag->type != TagType::kNumber && (it.tag->use.is_upper != 0) == is_upper &&
                   takes_names(*it.tag->rule);
        };
        if (std::ranges::any_of(uses_, has_names)) {
            add_name_letters(shaper, language_, is_upper);
        }
    }
    for (const auto& [tag, row] : uses_) {
        std::set<char32_t> lacked;
        std::ranges::copy_if(needed_letters(*tag), std::inserter(lacked, lacked.end()),
                             [&](char32_t it) { return left_out.contains(it); });
        missing.report_in_value(*tag, *row, lacked);
    }
}

std::set<char32_t> TypedLetters::possible_letters() const {
    // A game may pass a number for a text.
    const std::u32string digits = number_characters(table_.numbers);
    std::set<char32_t> characters(digits.begin(), digits.end());
    std::set<std::pair<const TagRule*, bool>> rules;
    for (const auto& [tag, row] : uses_) {
        std::u32string more = format_characters(tag->format, table_);
        more += tag->format.most_decimals > 0 ? U"∞NaN" : U"";
        if (tag->type != TagType::kNumber && rules.emplace(tag->rule, tag->use.is_upper).second) {
            more += in_its_case(*tag, typed_characters(*tag->rule, language_));
        }
        characters.insert(more.begin(), more.end());
    }
    return characters;
}

/// Returns the characters that the font must have for a tag. A text tag's default characters are
/// not among them.
std::u32string TypedLetters::needed_letters(const Segment& tag) const {
    std::u32string needed = tag.rule->characters;
    std::vector<std::string> texts = tag.rule->choices;
    if (tag.type == TagType::kNumber) {
        needed.assign(table_.numbers.digits.begin(), table_.numbers.digits.end());
        needed += format_characters(tag.format, table_);
        std::ranges::copy(extreme_numbers(tag, table_), std::back_inserter(texts));
    }
    for (const std::string& text : texts) {
        needed += to_characters(text);
    }
    return in_its_case(tag, needed);
}

std::u32string TypedLetters::in_its_case(const Segment& tag,
                                         const std::u32string& characters) const {
    return tag.use.is_upper != 0 ? capitals_of(characters, language_) : characters;
}

}  // namespace kiln::pipeline
