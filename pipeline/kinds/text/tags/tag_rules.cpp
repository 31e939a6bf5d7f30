#include "pipeline/kinds/text/tags/tag_rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "pipeline/kinds/text/spec/font_settings.h"
#include "pipeline/kinds/text/spec/tag_settings.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

Notation read_notation(const Options& options, const std::string& tag) {
    using namespace text_settings;
    switch (options.get(kTagType, tag)) {
        case TagType::kDate: return options.get(kTagLength, tag);
        case TagType::kTime:
            return options.get(kTagSeconds, tag) ? Notation::kMediumTime : Notation::kShortTime;
        case TagType::kList: return options.get(kTagJoin, tag);
        default: break;
    }
    return options.get(kTagStyle, tag) == NumberKind::kPercent ? Notation::kPercent
                                                               : Notation::kPlain;
}

void read_list_and_case(const Options& options, const std::string& tag, TagRule& rule) {
    using namespace text_settings;
    if (rule.type == TagType::kList) {
        rule.item_tag = options.get(kTagOf, tag).value_or("");
        rule.lists_names =
            !rule.item_tag.empty() && options.get(kTagType, rule.item_tag) == TagType::kLabel;
        rule.max_items = static_cast<std::size_t>(options.get(kTagMaxItems, tag));
    }
    if (const std::optional<LetterCase> letter_case = options.get(kTagCase, tag)) {
        rule.is_upper = *letter_case == LetterCase::kUpper;
    }
}

NumberFormat read_number_format(const Options& options, const std::string& tag) {
    using namespace text_settings;
    const auto decimals = static_cast<std::uint8_t>(options.get(kTagDecimals, tag));
    return {.grouped = options.get(kTagGrouped, tag),
            .least_digits = static_cast<std::uint8_t>(options.get(kTagMinDigits, tag)),
            .least_decimals = decimals,
            .most_decimals = decimals,
            .notation = read_notation(options, tag)};
}

StyleRule read_style(const Options& options, const std::string& tag) {
    using namespace text_settings;
    return {.font = options.get(kTagFont, tag).value_or(""),
            .size = static_cast<int>(options.get(kTagSize, tag).value_or(0)),
            .scale = options.get(kTagScale, tag).value_or(0),
            .values = options.get(kTagValues, tag),
            .is_ruby = options.get(kTagRuby, tag).value_or(tag == "ruby")};
}

/// Returns "pad" for "ui/<pad>/a".
std::string choice_within(const std::vector<std::string>& pictures) {
    for (const std::string& picture : pictures) {
        const std::size_t start = picture.find('<');
        if (const std::size_t end = picture.find('>', start); end != std::string::npos) {
            return canonical(picture.substr(start + 1, end - start - 1));
        }
    }
    return "";
}

IconRule read_icon(const Options& options, const std::string& tag) {
    using namespace text_settings;
    const std::vector<std::string> pictures = options.get(kTagPicture, tag);
    return {.pictures = pictures,
            .choice = options.get(kTagChoice, tag).value_or(choice_within(pictures)),
            .height = options.get(kTagHeight, tag).value_or(0),
            .descent = options.get(kTagDescent, tag)};
}

TagRule read_rule(const Options& options, const std::string& tag) {
    using namespace text_settings;
    TagRule rule{.type = options.get(kTagType, tag),
                 .is_optional = options.get(kTagOptional, tag),
                 .max_chars = static_cast<std::size_t>(options.get(kTagMaxChars, tag)),
                 .characters = options.get(kTagCharacters, tag).value_or(U""),
                 .more_characters = options.get(kTagMoreCharacters, tag).value_or(U""),
                 .has_names = options.get(kTagNames, tag),
                 .genders = options.get(kTagGenders, tag),
                 .min = options.get(kTagMin, tag),
                 .max = options.get(kTagMax, tag).value_or(kLargestNumber),
                 .is_ordinal = options.get(kTagStyle, tag) == NumberKind::kOrdinal,
                 .format = read_number_format(options, tag),
                 .choices = options.get(kTagChoices, tag),
                 .labels = options.get(kTagLabels, tag),
                 .alignment = options.get(kTagAlign, tag).value_or(Alignment::kNone)};
    if (rule.type == TagType::kStyle) {
        rule.style = read_style(options, tag);
    } else if (rule.type == TagType::kIcon) {
        rule.icon = read_icon(options, tag);
    }
    read_list_and_case(options, tag, rule);
    for (const std::string& choice : rule.choices) {
        rule.max_chars = std::max(rule.max_chars, count_characters(choice));
    }
    return rule;
}

/// Returns `kNone` for a word that names no alignment.
Alignment alignment_named(std::string_view name) {
    for (const auto& [word, alignment] : text_settings::kAlignments) {
        if (word == name) {
            return alignment;
        }
    }
    return Alignment::kNone;
}

}  // namespace

const TagRule* TagRules::find(std::string_view name) const {
    const auto found = by_name.find(name);
    return found == by_name.end() ? nullptr : &found->second;
}

bool TagRules::declares_style(std::string_view name) const {
    return get(name).type == TagType::kStyle;
}

const TagRule* TagRules::chooser_of(const TagRule& icon) const {
    const TagRule* rule = find(icon.icon.choice);
    return rule != nullptr && rule->type == TagType::kChoice ? rule : nullptr;
}

const TagRule& TagRules::get(std::string_view name) const {
    const TagRule* rule = find(name);
    return rule != nullptr ? *rule : plain_rule(TagType::kText);
}

const TagRule& TagRules::intern(const std::string& name, const TagRule& rule) const {
    // Whatever else a rule has follows from its name and its spelling.
    const std::string key =
        fmt::format("{} {} {} {} {} {} {} {} {} {}", name, static_cast<int>(rule.format.notation),
                    rule.spelling, static_cast<int>(rule.type), rule.is_ordinal,
                    rule.format.grouped, rule.format.most_decimals, rule.format.offset,
                    rule.fallback_tag, fmt::join(rule.choices, " "));
    return own_rules.try_emplace(key, rule).first->second;
}

const TagRule& plain_rule(TagType type) {
    using enum TagType;
    static const std::array kRules{TagRule{kText}, TagRule{kNumber}, TagRule{kLabel},
                                   TagRule{kStyle}, TagRule{kChoice}};
    return *std::ranges::find(kRules, type, &TagRule::type);
}

Alignment TagRule::alignment_of(std::string_view name) const {
    return alignment != Alignment::kNone ? alignment : alignment_named(name);
}

std::vector<std::string> TagRule::choice_words() const {
    std::vector<std::string> words;
    for (const std::string& choice : choices) {
        if (std::string word = canonical(trim(choice)); std::ranges::count(words, word) == 0) {
            words.push_back(std::move(word));
        }
    }
    return words;
}

std::string TagRule::spell(std::string_view name) const {
    return spelling.empty() ? fmt::format("<{}>", name) : spelling;
}

std::vector<std::string> TagRule::passed_genders() const {
    return genders.empty() ? std::vector<std::string>{"masculine", "feminine"} : genders;
}

TagRules read_tag_rules(const Options& options) {
    TagRules rules;
    rules.placeholders = read_placeholder_rules(options);
    rules.declared = options.has(text_settings::kTags);
    for (const std::string& name : options.names_in(text_settings::kTags)) {
        rules.by_name[name] = read_rule(options, name);
    }
    return rules;
}

}  // namespace kiln::pipeline
