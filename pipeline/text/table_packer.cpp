#include "pipeline/text/table_packer.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLongestCharacter = 4;

PieceKind piece_kind(const Segment& tag, TagType type) {
    if (tag.kind == Segment::Kind::kClosingTag) {
        return PieceKind::kStyleEnd;
    }
    return type == TagType::kStyle ? PieceKind::kStyleStart : PieceKind::kValue;
}

std::size_t longest_value(const TagRule& rule) {
    const std::size_t sign = 1;
    return rule.type == TagType::kNumber ? sign + std::to_string(rule.max).size()
                                         : rule.max_chars * kLongestCharacter;
}

}  // namespace

void TablePacker::add(const Row& source, const Markup& text, const TagTypes& tags) {
    std::string packed;
    Length length{source.label, 0, {}};
    for (const Segment& segment : text) {
        if (segment.kind == Segment::Kind::kText) {
            packed += segment.value;
            length.own += segment.value.size();
            continue;
        }
        const TagType type = tags.at(segment.value);
        formats::append_tag(packed, piece_kind(segment, type), index_of(segment.value, type));
        const TagRule* rule = rules_.find(segment.value);
        if (type == TagType::kLabel) {
            length.inserts.push_back(rule);
        } else if (type != TagType::kStyle) {
            length.own += longest_value(rule != nullptr ? *rule : TagRule());
        }
    }
    table_.strings.push_back({source.id, std::move(packed)});
    lengths_.push_back(std::move(length));
}

std::uint16_t TablePacker::index_of(const std::string& name, TagType type) {
    const auto next = static_cast<std::uint16_t>(table_.tags.size());
    const auto [place, is_new] = tag_indices_.try_emplace({name, type}, next);
    if (is_new) {
        if (table_.tags.size() == layout::kMaxTags) {
            throw formats::FormatError("the strings have more than 65,536 different tags");
        }
        table_.tags.push_back({name, type});
    }
    return place->second;
}

std::size_t TablePacker::longest_insert(const TagRule& rule) const {
    std::size_t longest = 0;
    for (const Length& length : lengths_) {
        if (length.own > longest && rule.labels && rule.labels->matches(canonical(length.label))) {
            longest = length.own;
        }
    }
    return longest;
}

formats::PackedStrings TablePacker::finish() {
    std::map<const TagRule*, std::size_t> inserts;
    for (const auto& [name, rule] : rules_.by_name) {
        inserts[&rule] = longest_insert(rule);
    }
    std::size_t longest = 0;
    for (const Length& length : lengths_) {
        std::size_t size = length.own;
        for (const TagRule* rule : length.inserts) {
            size += inserts[rule];
        }
        longest = std::max(longest, size);
    }
    const std::size_t terminator = 1;
    table_.format_buffer_size =
        static_cast<std::uint32_t>(std::min<std::size_t>(longest + terminator, UINT32_MAX));
    return std::move(table_);
}

}  // namespace kiln::pipeline
