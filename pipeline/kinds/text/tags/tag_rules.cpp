#include "pipeline/kinds/text/tags/tag_rules.h"

#include "pipeline/kinds/text/spec/settings.h"

namespace kiln::pipeline {
namespace {

TagRule read_rule(const Options& options, const std::string& tag) {
    using namespace text_settings;
    return {.type = options.get(kTagType, tag),
            .max_chars = static_cast<std::size_t>(options.get(kTagMaxChars, tag)),
            .characters = options.get(kTagCharacters, tag).value_or(U""),
            .genders = options.get(kTagGenders, tag),
            .min = options.get(kTagMin, tag),
            .max = options.get(kTagMax, tag).value_or(kLargestNumber),
            .grouped = options.get(kTagGrouped, tag),
            .labels = options.get(kTagLabels, tag),
            .alignment = options.get(kTagAlign, tag).value_or(Alignment::kNone)};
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

const TagRule& TagRules::get(std::string_view name) const {
    static const TagRule kDefaults;
    const TagRule* rule = find(name);
    return rule != nullptr ? *rule : kDefaults;
}

Alignment TagRules::alignment_of(std::string_view style) const {
    const Alignment given = get(style).alignment;
    return given != Alignment::kNone ? given : alignment_named(style);
}

std::vector<std::string> TagRule::passed_genders() const {
    return genders.empty() ? std::vector<std::string>{"masculine", "feminine"} : genders;
}

TagRules read_tag_rules(const Options& options) {
    TagRules rules;
    rules.declared = options.has(text_settings::kTags);
    for (const std::string& name : options.names_in(text_settings::kTags)) {
        rules.by_name[name] = read_rule(options, name);
    }
    return rules;
}

}  // namespace kiln::pipeline
