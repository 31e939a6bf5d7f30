#include "pipeline/kinds/text/packing/table_packer.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "kiln/grammar.h"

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

layout::Condition pack_condition(const Selector& it, const TagRules& rules, TableIndex& index) {
    if (it.question == Question::kCase) {
        return {it.question, 0, index.word(it.word)};
    }
    const std::uint16_t tag =
        it.tag == kCounterTag ? layout::kNoTag : index.tag(it.tag, rules.get(it.tag).type);
    if (it.question == Question::kPlural) {
        return {it.question, tag,
                static_cast<std::uint32_t>(plural_named(it.word).value_or(Plural::kOther))};
    }
    return {it.question, tag, it.question == Question::kGender ? index.word(it.word) : it.endings};
}

PackedForm pack_form(const TextForm& form, const TagRules& rules, TableIndex& index) {
    PackedForm packed;
    for (const Segment& segment : form.markup) {
        if (segment.is_tag()) {
            append_tag(packed.text, piece_kind(segment), index.tag(segment));
        } else {
            packed.text += segment.value;
        }
    }
    for (const Selector& selector : form.selectors) {
        packed.conditions.push_back(pack_condition(selector, rules, index));
    }
    return packed;
}

/// Works out how many bytes strings can take once they are filled.
class LengthBounds {
public:
    LengthBounds(const Catalog& catalog, const TagRules& rules, const layout::NumberStyle& numbers)
        : rules_(rules), numbers_(numbers) {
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
            std::size_t size = 0;
            for (const Segment& segment : form.markup) {
                size += segment.is_tag() ? 0 : segment.value.size();
                size += segment.is_value() ? kIsolateMarks + longest_value(segment) : 0;
            }
            most = std::max(most, size);
        }
        return most;
    }

private:
    std::size_t longest_value(const Segment& tag) {
        const TagRule& rule = rules_.get(tag.value);
        switch (tag.type) {
            case TagType::kLabel: return longest_names_[tag.value];
            case TagType::kNumber: return longest_number(rule, numbers_);
            default: return rule.max_chars * kLongestCharacter;
        }
    }

    const TagRules& rules_;
    const layout::NumberStyle& numbers_;
    std::map<std::string, std::size_t> longest_names_;
};

}  // namespace

std::uint16_t TableIndex::tag(const Segment& segment) {
    const std::string& name = segment.value;
    const TagType type = segment.type;
    const std::uint16_t counter =
        segment.counter.empty() ? layout::kNoTag : tag(segment.counter, TagType::kNumber);
    const auto next = static_cast<std::uint16_t>(table_.tags.size());
    const auto [place, is_new] = tags_.try_emplace({name, type, segment.case_name, counter}, next);
    if (is_new) {
        if (table_.tags.size() == layout::kMaxTags) {
            throw formats::FormatError("the strings have more than 65,535 different tags");
        }
        const Alignment alignment =
            type == TagType::kStyle ? rules_.alignment_of(name) : Alignment::kNone;
        table_.tags.push_back(
            {name, type, word(segment.case_name), counter, alignment, rules_.get(name).grouped});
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
        index.tag(name, rule.type);
    }
    for (const Grammar& grammar : catalog.grammars) {
        table.plural_rules.push_back(grammar.plurals.ranges);
    }
    LengthBounds bounds(catalog, rules, table.numbers);
    std::size_t longest = 0;
    table.strings.reserve(catalog.strings.size());
    for (const CheckedString& string : catalog.strings) {
        PackedString& packed = table.strings.emplace_back(string.id());
        for (const TextForm& form : string.forms) {
            packed.forms.push_back(pack_form(form, rules, index));
        }
        packed.details.gender_word = index.word(string.gender);
        packed.details.plural_rules = static_cast<std::uint8_t>(string.origin);
        packed.details.right_to_left = catalog.grammars[string.origin].right_to_left ? 1 : 0;
        longest = std::max(longest, bounds.longest(string));
    }
    const std::size_t terminator = 1;
    table.format_buffer_size =
        static_cast<std::uint32_t>(std::min<std::size_t>(longest + terminator, UINT32_MAX));
}

std::size_t longest_number(const TagRule& rule, const layout::NumberStyle& style) {
    return std::max(NumberText(style, rule.min, rule.grouped).text().size(),
                    NumberText(style, rule.max, rule.grouped).text().size());
}

}  // namespace kiln::pipeline
