#include "pipeline/kinds/text/entry/strings_entry.h"

#include <algorithm>
#include <numeric>

#include "formats/pack/entry_builder.h"
#include "kiln/label_list.h"
#include "kiln/string_table.h"
#include "pipeline/kinds/text/entry/text_map.h"

namespace kiln::pipeline {
namespace {

using layout::StringRecord;

bool needs_forms(const PackedString& string) {
    const PackedForm& first = string.forms.front();
    return string.forms.size() > 1 || !first.conditions.empty() || !first.shapings.empty();
}

bool needs_details(const PackedString& string) {
    return needs_forms(string) || string.details.gender_word != layout::kNoWord;
}

/// These return whether a tag or a string needs the table's formats, which older loaders lack.
bool tag_needs_formats(const PackedTag& tag) {
    return tag.type == TagType::kChoice ||
           tag.format != NumberFormat{.grouped = tag.format.grouped} ||
           (tag.type != TagType::kLabel && tag.counter != layout::kNoTag);
}

bool string_needs_formats(const PackedString& string) {
    return std::ranges::any_of(string.forms, [](const PackedForm& form) {
        return std::ranges::any_of(form.conditions, [](const layout::Condition& it) {
            return it.question >= layout::Question::kOrdinal;
        });
    });
}

layout::FormatRecord format_record(const PackedTag& tag) {
    const NumberFormat& format = tag.format;
    return {.offset = format.offset,
            .least_digits = format.least_digits,
            .least_decimals = format.least_decimals,
            .most_decimals = format.most_decimals,
            .width = format.width,
            .padding = format.padding,
            .radix = format.radix,
            .shows_plus = static_cast<std::uint8_t>(format.shows_plus),
            .notation = format.notation};
}

/// About two strings a bucket: a look-up then touches one cache line of records.
std::vector<std::uint32_t> make_buckets(const std::vector<StringRecord>& sorted) {
    const std::size_t count = sorted.size() / 2 + 1;
    std::vector<std::uint32_t> starts(count + 1);
    for (const StringRecord& record : sorted) {
        ++starts[layout::bucket_of(record.label, count) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

/// Estimates the size of the entry, so that it is not copied as it grows.
std::size_t likely_size(const PackedStrings& table) {
    constexpr std::size_t kRecords = 100;
    std::size_t size = 0;
    for (const PackedString& string : table.strings) {
        const PackedForm& form = string.forms.front();
        size += kRecords + form.text.size() * (form.shapings.empty() ? 1 : 3);
    }
    return size;
}

std::vector<layout::FurtherBox> list_further_boxes(const PackedStrings& table) {
    std::vector<layout::FurtherBox> records;
    for (const PackedString& string : table.strings) {
        for (const std::uint16_t box : string.further_boxes) {
            records.push_back({string.label, BoxId(table.boxes[box].name), box});
            if (string.alias != LabelId()) {
                records.push_back({string.alias, records.back().box, box});
            }
        }
    }
    std::ranges::stable_sort(records, {}, [](const auto& it) { return it.label.value; });
    return records;
}

class TableWriter {
public:
    explicit TableWriter(const PackedStrings& table)
        : table_(table), texts_(table.strings.size() * 2) {}

    formats::OwnedEntry write(std::string language) {
        header_.language = LanguageId(language);
        header_.numbers = table_.numbers;
        header_.format_buffer_size = table_.format_buffer_size;
        header_.glyph_buffer_size = table_.glyph_buffer_size;
        add_strings();
        header_.tags = add_each(table_.tags, [&](const PackedTag& it) { return tag_record(it); });
        header_.words = add_each(table_.words, [&](const auto& it) { return builder_.add(it); });
        header_.plural_rules =
            add_each(table_.plural_rules, [&](const auto& it) { return builder_.add(it); });
        header_.fonts =
            add_each(table_.fonts, [&](const auto& it) { return add_font(builder_, it); });
        header_.boxes = add_each(table_.boxes, [&](PackedBox box) {
            box.record.name = builder_.add(box.name);
            return box.record;
        });
        std::vector<std::uint8_t> percents;
        std::ranges::transform(table_.boxes, std::back_inserter(percents),
                               &PackedBox::least_percent);
        header_.least_percents = builder_.add_parallel(std::move(percents));
        if (std::ranges::any_of(table_.tags, tag_needs_formats) ||
            std::ranges::any_of(table_.strings, string_needs_formats)) {
            add_formats();
        }
        header_.icons = builder_.add_optional(table_.icons);
        header_.has_rich_text = table_.has_rich_text || !table_.icons.empty() ? 1 : 0;
        add_values();
        header_.font_details = add_font_details(builder_, table_.fonts);
        header_.further_boxes = builder_.add_optional(list_further_boxes(table_));
        return builder_.finish<StringTable>(std::move(language), header_);
    }

private:
    /// Adds the array of the records that `add` gives for the items.
    template <class Item, class Add, class Record = std::invoke_result_t<Add, const Item&>>
    layout::Array<Record> add_each(const std::vector<Item>& items, const Add& add) {
        std::vector<Record> records;
        records.reserve(items.size());
        std::ranges::transform(items, std::back_inserter(records), add);
        return builder_.add(records);
    }

    void add_formats() {
        std::vector<layout::FormatRecord> formats;
        std::ranges::transform(table_.tags, std::back_inserter(formats), format_record);
        header_.tag_formats = builder_.add_parallel(std::move(formats));
        header_.more_rules = {add_each(table_.more_rules, [&](const PackedRules& it) {
            return layout::MoreRules{builder_.add(it.fractions), builder_.add(it.ordinals)};
        })};
        header_.signs = table_.signs;
        header_.has_formats = 1;
    }

    void add_values() {
        std::vector<layout::UseRecord> uses;
        std::ranges::transform(table_.tags, std::back_inserter(uses), &PackedTag::use);
        header_.tag_uses = builder_.add_parallel(std::move(uses));
        std::vector<layout::PatternRecord> patterns;
        for (const PackedPattern& pattern : table_.patterns) {
            layout::PatternRecord& record = patterns.emplace_back(pattern.record);
            record.forms = add_each(pattern.forms, [&](const auto& it) { return form_record(it); });
            record.form_of_case = builder_.add(pattern.form_of_case);
        }
        header_.patterns = builder_.add_optional(patterns);
        if (table_.percent_style) {
            header_.percent_style = builder_.add(std::vector{*table_.percent_style});
        }
        if (const std::optional<PackedUpperCase>& it = table_.upper_case) {
            const layout::UpperCaseRecord record{builder_.add(it->ranges),
                                                 builder_.add(it->expansions),
                                                 builder_.add(it->accented_vowels), it->rules};
            header_.upper_case = builder_.add(std::vector{record});
        }
    }

    /// Equal texts are stored once.
    layout::Text add_text(const std::string& text) {
        const auto [place, is_new] = texts_.try_emplace(text);
        if (is_new) {
            place.value() = builder_.add(text);
        }
        return place->second;
    }

    layout::TagRecord tag_record(const PackedTag& tag) {
        return {TagId(tag.name),
                builder_.add(tag.name),
                tag.case_word,
                tag.counter,
                0,
                tag.type,
                tag.alignment,
                static_cast<std::uint8_t>(tag.format.grouped)};
    }

    layout::FormRecord form_record(const PackedForm& form) {
        const auto add_shaping = [&](const PackedShaping& it) {
            return layout::Shaping{it.font, it.name, builder_.add(it.ops)};
        };
        return {add_text(form.text), builder_.add(form.conditions),
                add_each(form.shapings, add_shaping)};
    }

    void add_strings() {
        std::vector<std::pair<StringRecord, layout::DetailRecord>> added;
        added.reserve(table_.strings.size());
        for (const PackedString& string : table_.strings) {
            layout::DetailRecord details = string.details;
            if (needs_forms(string)) {
                details.forms =
                    add_each(string.forms, [&](const auto& it) { return form_record(it); });
            }
            added.push_back({{string.label, add_text(string.forms.back().text)}, details});
            if (string.alias != LabelId()) {
                added.push_back({{string.alias, added.back().first.text}, details});
            }
        }
        std::ranges::sort(added, {}, [](const auto& it) { return it.first.label.value; });

        std::vector<StringRecord> records;
        std::ranges::transform(added, std::back_inserter(records),
                               [](const auto& it) { return it.first; });
        header_.strings = builder_.add(records);
        header_.buckets = builder_.add(make_buckets(records));
        if (std::ranges::any_of(table_.strings, needs_details)) {
            header_.details = add_each(added, [](const auto& it) { return it.second; });
        }
    }

    const PackedStrings& table_;
    formats::EntryBuilder builder_ =
        formats::EntryBuilder::with_header<layout::StringsHeader>(likely_size(table_));
    layout::StringsHeader header_;
    TextMap<layout::Text> texts_;
};

}  // namespace

void append_tag(std::string& text, PieceKind kind, std::uint16_t tag) {
    text += static_cast<char>(kind);
    text += static_cast<char>(tag & 0xff);
    text += static_cast<char>(tag >> 8);
}

void append_style(std::string& text, std::uint16_t tag, std::string_view value) {
    value = value.substr(0, UINT16_MAX);
    append_tag(text, PieceKind::kStyleWithValue, tag);
    text += static_cast<char>(value.size() & 0xff);
    text += static_cast<char>(value.size() >> 8);
    text += value;
}

formats::OwnedEntry strings_entry(std::string language, const PackedStrings& table) {
    return TableWriter(table).write(std::move(language));
}

formats::OwnedEntry labels_entry(const std::vector<PackedLabel>& labels) {
    auto builder = formats::EntryBuilder::with_header<layout::LabelsHeader>();
    std::vector<StringRecord> records;
    for (const PackedLabel& label : labels) {
        records.push_back({label.id, builder.add(label.name)});
    }
    return builder.finish<LabelList>(std::string(LabelList::kName),
                                     layout::LabelsHeader{builder.add(records)});
}

}  // namespace kiln::pipeline
