// TIFF 6.0, section 2, and the BigTIFF design, which widens offsets and counts to 64 bits.
#include "formats/image/tiff_tags.h"

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

constexpr std::uint64_t kShortType = 3;

/// The longest tag of interest is a palette for 16 bits.
constexpr std::uint64_t kMostTagNumbers = 3 << 16;

/// Returns 0 for a type that is not an integer.
std::size_t size_of_integer_type(std::uint64_t type) {
    switch (type) {
        case 1:
        case 6: return 1;
        case kShortType:
        case 8: return 2;
        case 4:
        case 9: return 4;
        case 16:
        case 17: return 8;
        default: return 0;
    }
}

}  // namespace

TiffTags::TiffTags(Bytes file) : file_(file), is_big_endian_(text_of(file).starts_with("MM")) {
    constexpr std::uint64_t kBigTiff = 43;
    offset_size_ = number_at(2, 2) == kBigTiff ? 8 : 4;
    read_page(number_at(offset_size_, offset_size_));
}

std::vector<std::uint64_t> TiffTags::numbers(TiffTag tag) const {
    const auto entry = entries_.find(tag);
    if (entry == entries_.end()) {
        return {};
    }
    const std::size_t size = size_of_integer_type(number_at(entry->second + 2, 2));
    const std::uint64_t count = size == 0 ? 0 : number_at(entry->second + 4, offset_size_);
    if (count > kMostTagNumbers) {
        throw_damaged("a tag is too long");
    }
    // Values that fit stand in the entry, in place of their offset.
    const std::uint64_t place = entry->second + 4 + offset_size_;
    const std::uint64_t start =
        count * size <= offset_size_ ? place : number_at(place, offset_size_);
    std::vector<std::uint64_t> values;
    values.reserve(count);
    for (std::uint64_t index = 0; index < count; ++index) {
        values.push_back(number_at(start + index * size, size));
    }
    return values;
}

std::uint64_t TiffTags::number(TiffTag tag, std::uint64_t otherwise) const {
    const std::vector<std::uint64_t> values = numbers(tag);
    return values.empty() ? otherwise : values[0];
}

std::optional<TiffTags> TiffTags::next_page() const {
    const std::uint64_t offset = number_at(end_of_entries_, offset_size_);
    if (offset == 0) {
        return std::nullopt;
    }
    TiffTags next = *this;
    next.read_page(offset);
    return next;
}

Buffer TiffTags::file_with(const std::map<TiffTag, std::uint16_t>& changes) const {
    std::map<TiffTag, Buffer> entries;
    for (const auto& [tag, place] : entries_) {
        append(entries[tag], file_.subspan(place, entry_size()));
    }
    for (const auto& [tag, value] : changes) {
        Buffer& entry = entries[tag] = {};
        append_number(entry, static_cast<std::uint16_t>(tag), 2);
        append_number(entry, kShortType, 2);
        append_number(entry, 1, offset_size_);
        append_number(entry, value, 2);
        entry.resize(entry_size());
    }
    // The new tags go at the end, at an even offset, and the header points at them.
    const std::size_t start = file_.size() + file_.size() % 2;
    Buffer file;
    file.reserve(start + (entries.size() + 2) * entry_size());
    append(file, file_.first(offset_size_));
    append_number(file, start, offset_size_);
    append(file, file_.subspan(file.size()));
    file.resize(start);
    append_number(file, entries.size(), count_size());
    for (const auto& [tag, entry] : entries) {
        append(file, entry);
    }
    append_number(file, 0, offset_size_);
    return file;
}

void TiffTags::read_page(std::uint64_t offset) {
    const std::uint64_t count = number_at(offset, count_size());
    const std::uint64_t first = offset + count_size();
    if (count > (file_.size() - first) / entry_size()) {
        throw_cut_short();
    }
    entries_.clear();
    end_of_entries_ = first + count * entry_size();
    for (std::uint64_t place = first; place < end_of_entries_; place += entry_size()) {
        entries_.emplace(static_cast<TiffTag>(number_at(place, 2)), place);
    }
}

std::uint64_t TiffTags::number_at(std::uint64_t offset, std::size_t size) const {
    if (offset > file_.size() || size > file_.size() - offset) {
        throw_cut_short();
    }
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < size; ++index) {
        const std::byte byte = file_[offset + (is_big_endian_ ? index : size - 1 - index)];
        value = value << 8 | std::to_integer<std::uint64_t>(byte);
    }
    return value;
}

void TiffTags::append_number(Buffer& bytes, std::uint64_t number, std::size_t size) const {
    for (std::size_t index = 0; index < size; ++index) {
        bytes.push_back(
            static_cast<std::byte>(number >> 8 * (is_big_endian_ ? size - 1 - index : index)));
    }
}

}  // namespace kiln::formats
