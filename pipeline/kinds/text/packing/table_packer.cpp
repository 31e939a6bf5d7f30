#include "pipeline/kinds/text/packing/table_packer.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "kiln/grammar.h"
#include "pipeline/kinds/text/values/upper_case.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLongestCharacter = 4;
constexpr std::size_t kIsolateMarks = 6;

PieceKind piece_kind(const Segment& tag) {
    if (tag.kind == Segment::Kind::kClosingTag) {
        return PieceKind::kStyleEnd;
    }
    return tag.is_value() ? PieceKind::kValue : PieceKind::kStyleStart;
}

/// Returns whether a style has a value or changes the font. Older loaders would misread it.
bool is_rich(const Segment& it) {
    return it.is_tag() && (!it.style_value.empty() || it.rule->style.changes_font());
}

layout::Condition pack_condition(const Selector& it, const StringTags& tags, TableIndex& index) {
    if (it.question == Question::kCase) {
        return {it.question, 0, index.word(it.word)};
    }
    if (it.question == Question::kUpper) {
        return {it.question, 0, it.bits};
    }
    const TagRule* rule = it.tag == kCounterTag ? nullptr : tags.at(it.tag);
    const std::uint16_t tag = rule == nullptr ? layout::kNoTag : index.tag(it.tag, *rule);
    switch (it.question) {
        case Question::kPlural:
            return {rule != nullptr && rule->is_ordinal ? Question::kOrdinal : Question::kPlural,
                    tag,
                    static_cast<std::uint32_t>(plural_named(it.word).value_or(Plural::kOther))};
        case Question::kExact:
            return {it.question, tag, static_cast<std::uint32_t>(exact_number(it))};
        case Question::kEnding:
        case Question::kShape: return {it.question, tag, it.bits};
        default: return {it.question, tag, index.word(it.word)};
    }
}

PackedForm pack_form(const TextForm& form, const StringTags& tags, TableIndex& index) {
    PackedForm packed;
    for (const Segment& segment : form.markup) {
        if (!segment.style_value.empty()) {
            append_style(packed.text, index.tag(segment), segment.style_value);
        } else if (segment.is_tag()) {
            append_tag(packed.text, piece_kind(segment), index.tag(segment));
        } else {
            packed.text += segment.value;
        }
    }
    for (const Selector& selector : form.selectors) {
        packed.conditions.push_back(pack_condition(selector, tags, index));
        // How a date, a time or a list ends depends on the pattern that this use of it has.
        for (const Segment& it : form.markup) {
            if (selector.question == Question::kEnding && has_pattern(it.type) &&
                it.value == selector.tag) {
                packed.conditions.back().tag = index.tag(it);
            }
        }
    }
    return packed;
}

/// Gives each grammar the index of its plural rules in a table.
class RuleSets {
public:
    /// The first sets are those of the chain's languages.
    RuleSets(const Catalog& catalog, PackedStrings& table) : table_(table) {
        for (const Grammar& grammar : catalog.grammars) {
            add(grammar);
        }
    }

    std::uint8_t index_for(const CheckedString& string) {
        if (!string.grammar->has_own_plurals) {
            return static_cast<std::uint8_t>(string.origin);
        }
        const auto [known, is_new] = own_.try_emplace(string.grammar);
        if (is_new) {
            known->second = find_or_add(*string.grammar);
        }
        return known->second;
    }

private:
    std::uint8_t find_or_add(const Grammar& grammar) {
        for (std::size_t index = 0; index < table_.more_rules.size(); ++index) {
            if (const PackedRules& it = table_.more_rules[index];
                it.fractions == grammar.plurals.full_ranges &&
                it.ordinals == grammar.ordinals.full_ranges) {
                return static_cast<std::uint8_t>(index);
            }
        }
        return add(grammar);
    }

    std::uint8_t add(const Grammar& grammar) {
        if (table_.plural_rules.size() > UINT8_MAX) {
            throw formats::FormatError("the strings have more than 256 different plural rules");
        }
        table_.plural_rules.push_back(grammar.plurals.ranges);
        table_.more_rules.push_back({grammar.plurals.full_ranges, grammar.ordinals.full_ranges});
        return static_cast<std::uint8_t>(table_.plural_rules.size() - 1);
    }

    PackedStrings& table_;
    std::map<const Grammar*, std::uint8_t> own_;
};

/// Works out how many bytes strings can take once they are filled.
class LengthBounds {
public:
    LengthBounds(const Catalog& catalog, const PackedStrings& table)
        : patterns_(catalog.patterns), table_(table) {
        for (const auto& [tag, indices] : catalog.names) {
            for (const std::size_t index : indices) {
                const std::size_t size = longest(catalog.strings[index]);
                longest_names_[tag] = std::max(longest_names_[tag], size);
            }
        }
    }

    std::size_t longest(const CheckedString& string) {
        std::size_t most = 0;
        for (const TextForm& form : string.forms) {
            most = std::max(most, longest(form.markup));
            // The same buffer serves for a style's value.
            for (const Segment& segment : form.markup) {
                most = std::max(most, segment.style_value.size());
            }
        }
        return most;
    }

private:
    std::size_t longest(const Markup& markup) {
        std::size_t size = 0;
        for (const Segment& segment : markup) {
            size += segment.is_tag() ? 0 : segment.value.size();
            size += segment.is_value() ? kIsolateMarks + longest_value(segment) : 0;
        }
        return size;
    }

    std::size_t longest_pattern_form(std::uint16_t pattern) {
        const auto [most, is_new] = longest_pattern_forms_.try_emplace(pattern);
        for (std::size_t at = 0; is_new && at < patterns_[pattern].forms.size(); ++at) {
            most->second = std::max(most->second, longest(patterns_[pattern].forms[at]));
        }
        return most->second;
    }

    std::size_t longest_value(const Segment& tag) {
        if (has_pattern(tag.type)) {
            return tag.rule->max_items * longest_pattern_form(tag.use.pattern);
        }
        const std::size_t character = tag.use.is_upper != 0 ? kLongestCapitals : kLongestCharacter;
        switch (tag.type) {
            case TagType::kIcon: return kLongestCharacter;
            case TagType::kLabel: return longest_names_[tag.value];
            case TagType::kNumber: return longest_number(tag, table_);
            default: return tag.rule->max_chars * character + tag.format.width;
        }
    }

    const std::vector<ValuePattern>& patterns_;
    const PackedStrings& table_;
    std::map<std::string, std::size_t> longest_names_;
    std::map<std::uint16_t, std::size_t> longest_pattern_forms_;
};

}  // namespace

std::uint16_t TableIndex::counter_of(const Segment& segment) {
    if (!segment.counter.empty()) {
        return tag(segment.counter, *segment.counter_rule);
    }
    const std::string& fallback_tag = segment.rule->fallback_tag;
    return fallback_tag.empty() ? layout::kNoTag : tag(fallback_tag, plain_rule(TagType::kNumber));
}

std::uint16_t TableIndex::tag(const Segment& segment) {
    static const std::string kItem(layout::kItemPart);
    const std::string& name = segment.is_list_item ? kItem : segment.value;
    const TagType type = segment.type;
    const std::uint16_t counter = counter_of(segment);
    const Alignment alignment =
        type == TagType::kStyle ? segment.rule->alignment_of(name) : Alignment::kNone;
    const auto next = static_cast<std::uint16_t>(table_.tags.size());
    const auto [place, is_new] = tags_.try_emplace(
        {name, type, segment.case_name, counter, alignment, segment.format, segment.use}, next);
    if (is_new) {
        if (table_.tags.size() == layout::kMaxTags) {
            throw formats::FormatError("the strings have more than 65,535 different tags");
        }
        table_.tags.push_back(
            {name, type, word(segment.case_name), counter, alignment, segment.format, segment.use});
    }
    return place->second;
}

std::uint32_t TableIndex::word(const std::string& name) {
    if (name.empty()) {
        return layout::kNoWord;
    }
    const auto [place, is_new] = words_.try_emplace(name, words_.size() + 1);
    if (is_new) {
        table_.words.push_back(name);
    }
    return place->second;
}

void pack_strings(const Catalog& catalog, const TagRules& rules, TableIndex& index,
                  PackedStrings& table) {
    // A translation may choose by a tag that no source text shows, so the game must know them all.
    for (const auto& [name, rule] : rules.by_name) {
        index.tag(name, rule);
    }
    RuleSets rule_sets(catalog, table);
    LengthBounds bounds(catalog, table);
    std::size_t longest = 0;
    table.strings.reserve(catalog.strings.size());
    for (const CheckedString& string : catalog.strings) {
        PackedString& packed = table.strings.emplace_back(string.id());
        for (const TextForm& form : string.forms) {
            packed.forms.push_back(pack_form(form, string.tags, index));
            table.has_rich_text = table.has_rich_text || std::ranges::any_of(form.markup, is_rich);
        }
        const LabelId exact_id = string.source_rows[0].exact_id;
        packed.alias = exact_id != string.id() ? exact_id : LabelId();
        packed.details.gender_word = index.word(string.gender);
        packed.details.plural_rules = rule_sets.index_for(string);
        packed.details.right_to_left = catalog.grammars[string.origin].right_to_left ? 1 : 0;
        longest = std::max(longest, bounds.longest(string));
    }
    for (const ValuePattern& pattern : catalog.patterns) {
        table.patterns.push_back({.record = pattern.record, .form_of_case = pattern.form_of_case});
        for (const Markup& form : pattern.forms) {
            table.patterns.back().forms.push_back(pack_form({.markup = form}, {}, index));
        }
    }
    const std::size_t terminator = 1;
    table.format_buffer_size =
        static_cast<std::uint32_t>(std::min<std::size_t>(longest + terminator, UINT32_MAX));
}

std::array<std::string, 2> extreme_numbers(const Segment& tag, const PackedStrings& table) {
    NumberFormat format = tag.format;
    format.least_decimals = std::max(format.least_decimals, format.most_decimals);
    const auto write = [&](std::int64_t number) {
        return std::string(table.write_number({number}, format).text());
    };
    return {write(tag.rule->min), write(tag.rule->max)};
}

std::size_t longest_number(const Segment& tag, const PackedStrings& table) {
    const auto [least, most] = extreme_numbers(tag, table);
    // A short number gets more padding, and a zero of some scripts takes more bytes than a
    // separator.
    const std::size_t padding =
        tag.format.width * (tag.format.padding == Padding::kZeros ? kLongestCharacter : 1);
    return std::max(least.size(), most.size()) + padding;
}

}  // namespace kiln::pipeline
