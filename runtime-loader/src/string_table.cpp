#include "kiln/string_table.h"

#include <algorithm>

#include "bounds.h"

namespace kiln {
namespace {

bool is_tag_marker(char byte) {
    return static_cast<std::uint8_t>(byte) >= static_cast<std::uint8_t>(PieceKind::kValue);
}

}  // namespace

bool StringTable::accepts(const layout::StringsHeader& header, std::size_t size) {
    return size >= sizeof header && header.buckets.count >= 2 && fits(header.strings, size) &&
           fits(header.buckets, size) && fits(header.tags, size);
}

Result<StringTable> StringTable::open(Bytes entry) {
    const auto header = read_header<layout::StringsHeader>(entry);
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
    table.tags_ = view(entry, header->tags);
    return table;
}

Tag StringTable::tag(std::size_t index) const {
    if (index >= tags_.size()) {
        return {};
    }
    return {tags_[index].id, view_text(bytes_, tags_[index].name), tags_[index].type};
}

Result<std::string_view> StringTable::find(LabelId label) const {
    if (buckets_.empty()) {
        return Error::kNotFound;
    }
    const std::size_t bucket = layout::bucket_of(label, buckets_.size() - 1);
    const std::size_t end = buckets_[bucket + 1];
    if (end > strings_.size()) {
        return Error::kDamaged;
    }
    for (std::size_t index = buckets_[bucket]; index < end; ++index) {
        const layout::StringRecord& record = strings_[index];
        if (record.label == label) {
            return all_fit(bytes_, record.text) ? Result(view_text(bytes_, record.text))
                                                : Error::kDamaged;
        }
    }
    return Error::kNotFound;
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
    if (index >= tags_.size()) {
        return Error::kDamaged;
    }
    const auto kind = static_cast<PieceKind>(static_cast<std::uint8_t>(packed.front()));
    packed.remove_prefix(layout::kTagMarkerSize);
    return Piece{kind, {}, tag(index)};
}

Error StringTable::verify() const {
    for (const layout::TagRecord& record : tags_) {
        if (!all_fit(bytes_, record.name)) {
            return Error::kDamaged;
        }
    }
    for (const layout::StringRecord& record : strings_) {
        const Result<std::string_view> found = find(record.label);
        if (!found) {
            return Error::kDamaged;
        }
        for (std::string_view rest = *found; !rest.empty();) {
            if (!take_piece(rest)) {
                return Error::kDamaged;
            }
        }
    }
    return Error::kNone;
}

}  // namespace kiln
