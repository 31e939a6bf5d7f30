#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"

namespace kiln {

/// A string is a run of these. In the packed text a tag is its kind, a byte that UTF-8 never
/// holds, and then its 16-bit index among the table's tags.
enum class PieceKind : std::uint8_t {
    kText = 0,
    kValue = 0xfd,
    kStyleStart = 0xfe,
    kStyleEnd = 0xff,
};

enum class TagType : std::uint32_t { kText = 1, kNumber = 2, kLabel = 3, kStyle = 4 };

namespace layout {

inline constexpr std::size_t kTagMarkerSize = 3;
inline constexpr std::size_t kMaxTags = 0x10000;

struct TagRecord {
    TagId id;
    Text name;
    TagType type{};
    std::uint32_t reserved = 0;
};

struct StringRecord {
    LabelId label;
    Text text;
};

struct StringsHeader {
    LanguageId language;
    Array<StringRecord> strings;  ///< Sorted by label.
    /// A label in bucket `b` is in `strings`, from `buckets[b]` up to `buckets[b + 1]`.
    Array<std::uint32_t> buckets;
    Array<TagRecord> tags;
    std::uint32_t format_buffer_size = 0;
    std::uint32_t reserved = 0;
};

constexpr std::size_t bucket_of(LabelId label, std::size_t bucket_count) {
    return static_cast<std::size_t>(((label.value >> 32) * bucket_count) >> 32);
}

/// The labels as the source language spells them, in the order of its workbooks.
struct LabelsHeader {
    Array<StringRecord> labels;
};

static_assert(sizeof(TagRecord) == 24 && sizeof(StringRecord) == 16);
static_assert(sizeof(StringsHeader) == 40);

}  // namespace layout
}  // namespace kiln
