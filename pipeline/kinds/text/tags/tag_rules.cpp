#include "pipeline/kinds/text/tags/tag_rules.h"

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

TagRule read_rule(const Options& options, const std::string& prefix) {
    static const std::map<std::string, TagType> kTypes{{"text", TagType::kText},
                                                       {"number", TagType::kNumber},
                                                       {"label", TagType::kLabel},
                                                       {"style", TagType::kStyle}};
    TagRule rule;
    rule.type = kTypes.at(options.text(prefix + "type"));
    if (options.has(prefix + "max-chars")) {
        rule.max_chars = options.number(prefix + "max-chars");
    }
    rule.characters = parse_characters(options.text(prefix + "characters"));
    rule.genders = options.list(prefix + "genders");
    rule.min = options.number(prefix + "min");
    rule.grouped = options.text(prefix + "grouped") != "false";
    rule.alignment = alignment_named(options.text(prefix + "align"));
    if (options.has(prefix + "max")) {
        rule.max = options.number(prefix + "max");
    }
    if (options.has(prefix + "labels")) {
        rule.labels = Glob(options.text(prefix + "labels"));
    }
    return rule;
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

Alignment alignment_named(std::string_view name) {
    static const std::map<std::string_view, Alignment> kAlignments{{"start", Alignment::kStart},
                                                                   {"center", Alignment::kCenter},
                                                                   {"end", Alignment::kEnd},
                                                                   {"left", Alignment::kLeft},
                                                                   {"right", Alignment::kRight}};
    return kAlignments.contains(name) ? kAlignments.at(name) : Alignment::kNone;
}

TagRules read_tag_rules(const Options& options) {
    TagRules rules;
    rules.declared = options.has("tags");
    for (const std::string& name : options.names_in("tags")) {
        rules.by_name[name] = read_rule(options, "tags." + name + ".");
    }
    return rules;
}

}  // namespace kiln::pipeline
