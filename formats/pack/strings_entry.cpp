#include "formats/pack/strings_entry.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "formats/pack/entry_builder.h"
#include "kiln/label_list.h"
#include "kiln/string_table.h"

namespace kiln::formats {
namespace {

using layout::StringRecord;

/// Equal texts are stored once.
std::vector<StringRecord> add_texts(EntryBuilder& builder, const std::vector<PackedString>& all) {
    std::unordered_map<std::string_view, layout::Text> stored(all.size());
    std::vector<StringRecord> records;
    for (const PackedString& string : all) {
        const auto [place, is_new] = stored.try_emplace(string.text);
        if (is_new) {
            place->second = builder.add(string.text);
        }
        records.push_back({string.label, place->second});
    }
    return records;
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

}  // namespace

void append_tag(std::string& text, PieceKind kind, std::uint16_t tag) {
    text += static_cast<char>(kind);
    text += static_cast<char>(tag & 0xff);
    text += static_cast<char>(tag >> 8);
}

OwnedEntry strings_entry(std::string language, const PackedStrings& table) {
    EntryBuilder builder(sizeof(layout::StringsHeader));
    std::vector<StringRecord> records = add_texts(builder, table.strings);
    std::ranges::sort(records, {}, [](const StringRecord& record) { return record.label.value; });

    std::vector<layout::TagRecord> tags;
    for (const PackedTag& tag : table.tags) {
        tags.push_back({TagId(tag.name), builder.add(tag.name), tag.type});
    }
    const layout::StringsHeader header{.language = LanguageId(language),
                                       .strings = builder.add(records),
                                       .buckets = builder.add(make_buckets(records)),
                                       .tags = builder.add(tags),
                                       .format_buffer_size = table.format_buffer_size};
    return builder.finish<StringTable>(std::move(language), header);
}

OwnedEntry labels_entry(const std::vector<PackedString>& labels) {
    EntryBuilder builder(sizeof(layout::LabelsHeader));
    const layout::LabelsHeader header{builder.add(add_texts(builder, labels))};
    return builder.finish<LabelList>(std::string(LabelList::kName), header);
}

}  // namespace kiln::formats
