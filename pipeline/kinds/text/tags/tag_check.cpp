#include "pipeline/kinds/text/tags/tag_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using NameList = std::vector<std::string_view>;
using Faults = std::vector<Diagnostic>;

template <class Map>
NameList names_of(const Map& tags) {
    NameList names;
    for (const auto& [name, unused] : tags) {
        names.push_back(name);
    }
    return names;
}

/// The tags that `known` lacks, each once.
template <class Map>
std::vector<const Segment*> unknown_tags(const Markup& markup, const Map& known) {
    std::vector<const Segment*> unknown;
    std::set<std::string_view> seen;
    for (const Segment& segment : markup) {
        if (segment.is_tag() && !known.contains(segment.value) &&
            seen.insert(segment.value).second) {
            unknown.push_back(&segment);
        }
    }
    return unknown;
}

NameList missing_tags(const Markup& markup, const Signature& signature) {
    std::set<std::string_view> used;
    for (const Segment& segment : markup) {
        if (segment.is_tag()) {
            used.insert(segment.value);
        }
    }
    NameList missing(signature.required.begin(), signature.required.end());
    missing.insert(missing.end(), signature.numbers.begin(), signature.numbers.end());
    std::erase_if(missing, [&](std::string_view name) { return used.contains(name); });
    return missing;
}

/// Returns whether the start of a style was read as text, as that of `<color={0}>` is.
bool has_unread_start(const Markup& markup, const std::string& name) {
    return std::ranges::any_of(markup, [start = "<" + name + "="](const Segment& it) {
        return !it.is_tag() && canonical(it.value).find(start) != std::string::npos;
    });
}

std::string closing_fault(const Markup& markup, const std::string& name, TagType type,
                          const NameList& open) {
    if (type != TagType::kStyle) {
        return fmt::format("<{0}> stands alone, and is never closed; remove </{0}>", name);
    }
    if (has_unread_start(markup, name)) {
        return fmt::format(
            "the value of <{0}=…> is empty or holds a placeholder, a tag or a plural's #; write a "
            "fixed value, or take <{0}> out of [tags] in kiln.toml so that the game gets it as "
            "text",
            name);
    }
    if (std::ranges::find(open, name) == open.end()) {
        return fmt::format("</{0}> has no <{0}> before it; add that where the style starts", name);
    }
    return fmt::format("</{}> comes while <{}> is open; close the inner one first", name,
                       open.back());
}

/// Only the first fault is reported, since any others follow from it.
void check_balance(const Markup& markup, const StringTags& tags, Faults& faults) {
    NameList open;
    for (const Segment& segment : markup) {
        const auto tag = segment.is_tag() ? tags.find(segment.value) : tags.end();
        if (tag == tags.end()) {
            continue;
        }
        if (segment.kind == Segment::Kind::kTag) {
            if (tag->second->type == TagType::kStyle) {
                open.push_back(segment.value);
            }
            if (open.size() > kMaxStyleDepth) {
                faults.push_back(
                    {Code::kTextTooComplex, "styles nest more than 8 deep; close some"});
                return;
            }
        } else if (!open.empty() && open.back() == segment.value) {
            open.pop_back();
        } else {
            faults.push_back({Code::kTagUnbalanced,
                              closing_fault(markup, segment.value, tag->second->type, open)});
            return;
        }
    }
    if (!open.empty()) {
        faults.push_back(
            {Code::kTagUnbalanced,
             fmt::format("<{0}> is never closed; add </{0}> where the style ends", open.back())});
    }
}

bool inserts_names(const TagRule& rule) { return rule.type == TagType::kLabel || rule.lists_names; }

void check_cases(const Markup& markup, const StringTags& tags, Faults& faults) {
    for (const Segment& segment : markup) {
        if (!segment.case_name.empty() && !inserts_names(*tags.at(segment.value))) {
            faults.push_back({Code::kTagUnknown,
                              fmt::format("<{0}:{1}> asks for a case, which only an inserted name "
                                          "has; write <{0}>",
                                          segment.typed, segment.case_name)});
        }
    }
}

std::string advice_for_unknown(const std::optional<std::string_view>& meant,
                               const NameList& missing, const StringTags& tags) {
    if (meant) {
        return fmt::format("did you mean <{}>?", *meant);
    }
    if (!missing.empty()) {
        return fmt::format("tags are not translated, and the source has <{}>",
                           fmt::join(missing, ">, <"));
    }
    return tags.empty() ? "the source has no tags, so remove it, or write &lt; for a plain <"
                        : "remove it, or write &lt; for a plain <";
}

/// Returns the string's own tags, and the styles that a translation has added.
StringTags with_added_styles(const Markup& translation, const Signature& signature) {
    StringTags tags = signature.tags;
    for (const Segment& segment : translation) {
        if (const TagRule* rule = segment.is_tag() ? signature.find_rule(segment.value) : nullptr) {
            tags.emplace(segment.value, rule);
        }
    }
    return tags;
}

std::optional<std::string_view> find_meant_tag(std::string_view typed, const Signature& signature) {
    const std::optional<std::string_view> own = nearest(typed, names_of(signature.tags));
    return own || signature.styles == nullptr ? own : nearest(typed, names_of(*signature.styles));
}

Faults check_known_tags(const Markup& translation, const Signature& signature,
                        const StringTags& tags) {
    Faults faults;
    NameList missing = missing_tags(translation, signature);
    for (const Segment* tag : unknown_tags(translation, tags)) {
        const auto meant = find_meant_tag(tag->value, signature);
        faults.push_back(
            {Code::kTagUnknown, fmt::format("<{}> is not a tag of this text; {}", tag->typed,
                                            advice_for_unknown(meant, missing, tags))});
        // A misspelled tag is one fault, not two.
        std::erase(missing, meant.value_or(""));
    }
    const bool has_unknown = !faults.empty();
    // Whether a number must show depends on the other forms.
    std::erase_if(missing, [&](std::string_view name) {
        const TagRule& rule = *tags.find(name)->second;
        return signature.numbers.contains(name) || rule.is_optional || rule.type == TagType::kStyle;
    });
    for (const std::string_view name : missing) {
        faults.push_back(
            {Code::kTagMissing, fmt::format("{} is missing; the source text has it, so put it in",
                                            tags.find(name)->second->spell(name))});
    }
    if (!has_unknown) {
        check_cases(translation, tags, faults);
        check_balance(translation, tags, faults);
    }
    if (faults.empty()) {
        faults = check_translated_values(translation, tags, signature.style_values,
                                         signature.required_style_values);
    }
    return faults;
}

}  // namespace

const TagRule* Signature::find_rule(std::string_view name) const {
    if (const auto found = tags.find(name); found != tags.end()) {
        return found->second;
    }
    return styles != nullptr && styles->contains(name) ? styles->find(name)->second : nullptr;
}

void add_tags(const Markup& source, const TagRules& rules, StringTags& tags) {
    for (const Segment& segment : source) {
        if (!segment.is_tag()) {
            continue;
        }
        if (const TagRule* rule = rules.find(segment.value)) {
            tags[segment.value] = rule;
        } else if (segment.kind == Segment::Kind::kClosingTag) {
            tags[segment.value] = &plain_rule(TagType::kStyle);
        } else {
            tags.emplace(segment.value, &plain_rule(TagType::kText));
        }
    }
}

Faults check_source_tags(const Markup& source, const Signature& signature, const TagRules& rules) {
    Faults faults;
    for (const Segment* tag : unknown_tags(source, rules.by_name)) {
        if (rules.declared) {
            const auto meant = nearest(tag->value, names_of(rules.by_name));
            faults.push_back(
                {Code::kTagUnknown,
                 fmt::format("<{}> is not among the [tags] of kiln.toml; {}", tag->typed,
                             meant ? fmt::format("did you mean <{}>?", *meant)
                                   : "add it there, or write &lt; for a plain <")});
        }
    }
    for (const Segment& it : source) {
        if (signature.is_name && it.is_tag() &&
            (signature.tags.at(it.value)->type == TagType::kLabel ||
             signature.tags.at(it.value)->type == TagType::kList)) {
            faults.push_back(
                {Code::kTextTooComplex,
                 fmt::format("other texts insert this one, so it cannot insert <{}> in "
                             "turn; rename it, or narrow labels under [tags]",
                             it.value)});
        }
    }
    if (faults.empty()) {
        check_cases(source, signature.tags, faults);
        check_balance(source, signature.tags, faults);
    }
    return faults.empty() ? check_style_values(source, signature.tags) : faults;
}

Faults check_translated_tags(const Markup& translation, const Signature& signature) {
    if (unknown_tags(translation, signature.tags).empty()) {
        return check_known_tags(translation, signature, signature.tags);
    }
    return check_known_tags(translation, signature, with_added_styles(translation, signature));
}

}  // namespace kiln::pipeline
