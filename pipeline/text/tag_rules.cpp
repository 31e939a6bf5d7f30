#include "pipeline/text/tag_rules.h"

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

TagRules read_tag_rules(const Options& options) {
    TagRules rules;
    rules.declared = options.has("tags");
    for (const std::string& name : options.names_in("tags")) {
        rules.by_name[name] = read_rule(options, "tags." + name + ".");
    }
    return rules;
}

}  // namespace kiln::pipeline
