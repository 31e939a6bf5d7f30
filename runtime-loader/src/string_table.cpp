#include "kiln/string_table.h"

#include <algorithm>

#include "kiln/layout/header.h"

namespace kiln {
namespace {

bool is_tag_marker(char byte) {
    return static_cast<std::uint8_t>(byte) >= static_cast<std::uint8_t>(PieceKind::kStyleWithValue);
}

/// Removes a style's value, with the size before it.
Result<std::string_view> take_style_value(std::string_view& packed) {
    std::uint16_t size = 0;
    if (packed.size() < sizeof size) {
        return Error::kDamaged;
    }
    std::memcpy(&size, packed.data(), sizeof size);
    packed.remove_prefix(sizeof size);
    if (packed.size() < size) {
        return Error::kDamaged;
    }
    const std::string_view value(packed.data(), size);
    packed.remove_prefix(size);
    return value;
}

template <class... T>
bool all_fit_in(std::size_t size, layout::Array<T>... arrays) {
    return (fits(arrays, size) && ...);
}

}  // namespace

bool StringTable::accepts(const layout::StringsHeader& header, std::size_t size) {
    return header.buckets.count >= 2 &&
           all_fit_in(size, header.strings, header.buckets, header.details, header.tags,
                      header.words, header.plural_rules, header.fonts, header.boxes,
                      header.least_percents, header.icons, header.tag_formats, header.more_rules,
                      header.tag_uses, header.patterns, header.percent_style, header.upper_case,
                      header.font_details, header.further_boxes);
}

Result<StringTable> StringTable::open(Bytes entry) {
    const auto header = layout::read_header<layout::StringsHeader>(entry);
    if (!header) {
        return header.error();
    }
    if (!accepts(*header, entry.size())) {
        return Error::kDamaged;
    }
    StringTable table;
    table.bytes_ = entry;
    table.header_ = *header;
    table.strings_ = view(entry, header->strings);
    table.buckets_ = view(entry, header->buckets);
    return table;
}

inline Result<std::size_t> StringTable::index_of(LabelId label) const {
    if (buckets_.empty()) {
        return Error::kNotFound;
    }
    const std::size_t bucket = layout::bucket_of(label, buckets_.size() - 1);
    const std::size_t end = buckets_[bucket + 1];
    if (end > strings_.size()) {
        return Error::kDamaged;
    }
    for (std::size_t index = buckets_[bucket]; index < end; ++index) {
        if (strings_[index].label == label) {
            return all_fit(bytes_, strings_[index].text) ? Result(index) : Error::kDamaged;
        }
    }
    return Error::kNotFound;
}

Result<std::string_view> StringTable::find(LabelId label) const {
    const Result<std::size_t> index = index_of(label);
    return index ? Result(view_text(bytes_, strings_[*index].text)) : index.error();
}

Result<Message> StringTable::find_message(LabelId label) const {
    const Result<std::size_t> index = index_of(label);
    if (!index) {
        return index.error();
    }
    const Message message{strings_[*index].text, item(bytes_, header_.details, *index)};
    return all_fit(bytes_, message.details.forms) ? Result(message) : Error::kDamaged;
}

Form StringTable::form(const Message& message, std::size_t index) const {
    if (message.details.forms.count == 0) {
        return {view_text(bytes_, message.text), {}, {}};
    }
    const layout::FormRecord record = item(bytes_, message.details.forms, index);
    return {view_text(bytes_, record.text), view(bytes_, record.conditions),
            view(bytes_, record.shapings)};
}

Result<Piece> StringTable::take_piece(std::string_view& packed) const {
    if (packed.empty() || !is_tag_marker(packed.front())) {
        const char* end = std::find_if(packed.data(), packed.data() + packed.size(), is_tag_marker);
        const std::string_view text(packed.data(), static_cast<std::size_t>(end - packed.data()));
        packed.remove_prefix(text.size());
        return Piece{PieceKind::kText, text, {}};
    }
    std::uint16_t index = 0;
    if (packed.size() < layout::kTagMarkerSize) {
        return Error::kDamaged;
    }
    std::memcpy(&index, packed.data() + 1, sizeof index);
    if (index >= tag_count()) {
        return Error::kDamaged;
    }
    const auto kind = static_cast<PieceKind>(static_cast<std::uint8_t>(packed.front()));
    packed.remove_prefix(layout::kTagMarkerSize);
    if (kind != PieceKind::kStyleWithValue) {
        return Piece{kind, {}, tag(index)};
    }
    const Result<std::string_view> value = take_style_value(packed);
    return value ? Result(Piece{PieceKind::kStyleStart, *value, tag(index)}) : value.error();
}

Tag StringTable::tag(std::size_t index) const {
    const layout::TagRecord record = item(bytes_, header_.tags, index);
    return {.id = record.id,
            .name = view_text(bytes_, record.name),
            .type = record.type,
            .case_word = record.case_word,
            .counter = record.counter,
            .alignment = record.alignment,
            .grouped = record.grouped != 0,
            .index = static_cast<std::uint16_t>(index)};
}

NumberFormat StringTable::number_format(const Tag& tag) const {
    constexpr std::uint8_t kDecimalsOfText = 3;
    const layout::FormatRecord record = item(bytes_, header_.tag_formats, tag.index);
    const bool takes_default = tag.type != TagType::kNumber && record.most_decimals == 0;
    return {.grouped = tag.grouped,
            .least_digits = record.least_digits,
            .least_decimals = record.least_decimals,
            .most_decimals = takes_default ? kDecimalsOfText : record.most_decimals,
            .width = record.width,
            .padding = record.padding,
            .shows_plus = record.shows_plus != 0,
            .radix = record.radix,
            .offset = record.offset,
            .notation = record.notation};
}

layout::UseRecord StringTable::use(const Tag& tag) const {
    return item(bytes_, header_.tag_uses, tag.index);
}

layout::PatternRecord StringTable::pattern(const Tag& tag) const {
    return item(bytes_, header_.patterns, use(tag).pattern);
}

Form StringTable::form(const layout::PatternRecord& pattern, std::size_t its_case) const {
    return form(Message{.details = {.forms = pattern.forms}},
                item(bytes_, pattern.form_of_case, its_case));
}

UpperCaseRules StringTable::upper_case() const {
    const layout::UpperCaseRecord record = item(bytes_, header_.upper_case, 0);
    return {view(bytes_, record.ranges), view(bytes_, record.expansions),
            view(bytes_, record.accented_vowels), record.rules};
}

NumberText StringTable::write_number(const Number& number, const NumberFormat& format) const {
    const std::span<const layout::PercentStyle> percent = view(bytes_, header_.percent_style);
    return {header_.numbers, header_.signs, number, format,
            percent.empty() ? kPlainPercent : percent.front()};
}

std::string_view StringTable::word(std::uint32_t number) const {
    return view_text(bytes_, item(bytes_, header_.words, number - 1));
}

std::span<const layout::PluralRange> StringTable::plural_rules(std::size_t index) const {
    return view(bytes_, item(bytes_, header_.plural_rules, index));
}

std::span<const layout::PluralRange> StringTable::fraction_rules(std::size_t index) const {
    return view(bytes_, item(bytes_, header_.more_rules, index).fractions);
}

std::span<const layout::PluralRange> StringTable::ordinal_rules(std::size_t index) const {
    return view(bytes_, item(bytes_, header_.more_rules, index).ordinals);
}

int StringTable::least_percent(std::size_t box) const {
    const int percent = item(bytes_, header_.least_percents, box);
    return percent > 0 && percent < 100 ? percent : 100;
}

layout::BoxRecord StringTable::box(std::size_t index) const {
    return item(bytes_, header_.boxes, index);
}

std::string_view StringTable::box_name(std::size_t index) const {
    return view_text(bytes_, box(index).name);
}

std::uint16_t StringTable::find_box(LabelId label, const Message& message, BoxId box) const {
    const std::span<const layout::FurtherBox> all = view(bytes_, header_.further_boxes);
    const auto is_before = [&](const layout::FurtherBox& it) {
        return it.label.value < label.value;
    };
    for (auto further = std::partition_point(all.begin(), all.end(), is_before);
         further != all.end() && further->label == label; ++further) {
        if (further->box == box) {
            return static_cast<std::uint16_t>(further->index);
        }
    }
    return BoxId(box_name(message.details.box)) == box ? message.details.box : layout::kNoBox;
}

Font StringTable::font(std::size_t index) const {
    return {bytes_, item(bytes_, header_.fonts, index), item(bytes_, header_.font_details, index)};
}

std::span<const layout::IconRecord> StringTable::icons() const {
    return view(bytes_, header_.icons);
}

std::span<const std::uint8_t> StringTable::ops(const layout::Shaping& shaping) const {
    return view(bytes_, shaping.ops);
}

bool StringTable::is_valid(const Message& message) const {
    for (const layout::FormRecord& record : view(bytes_, message.details.forms)) {
        if (!all_fit(bytes_, record.text, record.conditions, record.shapings)) {
            return false;
        }
    }
    for (std::size_t index = 0; index < message.form_count(); ++index) {
        for (std::string_view rest = form(message, index).text; !rest.empty();) {
            if (!take_piece(rest)) {
                return false;
            }
        }
    }
    return true;
}

Error StringTable::verify() const {
    for (const layout::TagRecord& record : view(bytes_, header_.tags)) {
        if (!all_fit(bytes_, record.name)) {
            return Error::kDamaged;
        }
    }
    for (const layout::FontRecord& font : view(bytes_, header_.fonts)) {
        if (!all_fit(bytes_, font.name, font.faces, font.images, font.shapes, font.letters,
                     font.kerning, font.joined)) {
            return Error::kDamaged;
        }
    }
    for (const layout::PatternRecord& it : view(bytes_, header_.patterns)) {
        if (!all_fit(bytes_, it.forms, it.form_of_case) ||
            !is_valid(Message{.details = {.forms = it.forms}})) {
            return Error::kDamaged;
        }
    }
    for (const layout::UpperCaseRecord& it : view(bytes_, header_.upper_case)) {
        if (!all_fit(bytes_, it.ranges, it.expansions, it.accented_vowels)) {
            return Error::kDamaged;
        }
    }
    for (const layout::StringRecord& record : strings_) {
        const Result<Message> message = find_message(record.label);
        if (!message || !is_valid(*message)) {
            return Error::kDamaged;
        }
    }
    return Error::kNone;
}

}  // namespace kiln
