#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/layout/fonts.h"
#include "kiln/layout/grammar.h"
#include "kiln/layout/values.h"

namespace kiln {

/// A string is a run of these. In the packed text a tag is its kind, a byte that UTF-8 never
/// holds, and then its 16-bit index among the table's tags.
enum class PieceKind : std::uint8_t {
    kText = 0,
    /// A style's start, followed by the 16-bit size and the bytes of its value. `take_piece` gives
    /// it as `kStyleStart`.
    kStyleWithValue = 0xfc,
    kValue = 0xfd,
    kStyleStart = 0xfe,
    kStyleEnd = 0xff,
};

enum class TagType : std::uint8_t {
    kText = 1,
    kNumber = 2,
    kLabel = 3,
    kStyle = 4,
    kChoice = 5,
    kDate = 7,
    kTime = 8,
    kList = 9,
    kIcon = 16,
};

/// Returns whether values of this type are shown through one of CLDR's patterns.
constexpr bool has_pattern(TagType type) {
    return type >= TagType::kDate && type <= TagType::kList;
}

/// How deep styles may nest within one text.
inline constexpr std::size_t kMaxStyleDepth = 8;

namespace layout {

inline constexpr std::size_t kTagMarkerSize = 3;
inline constexpr std::size_t kMaxTags = 0xffff;

/// In a name's condition, this stands for the counter of the tag that inserts the name.
inline constexpr std::uint16_t kNoTag = 0xffff;

/// Words name genders and cases, and count from 1.
inline constexpr std::uint32_t kNoWord = 0;
inline constexpr std::uint16_t kNoBox = 0xffff;

/// `<creature>` and `<creature:genitive>` have a record each, with the same id. So has each format
/// in which a number is shown.
struct TagRecord {
    TagId id;
    Text name;
    std::uint32_t case_word = kNoWord;
    /// For a name, the number tag whose plural it takes here. For any other value, the tag whose
    /// argument stands in when the game passes none for this one.
    std::uint32_t counter = kNoTag;
    std::uint32_t unused = 0;
    TagType type{};
    Alignment alignment = Alignment::kNone;  ///< Only a style has one.
    std::uint8_t grouped = 1;                ///< Whether a number's digits are grouped.
    std::uint8_t reserved = 0;
};

/// One form, shaped in one font.
struct Shaping {
    std::uint32_t font = 0;
    /// 0 if it is shaped for its own box. Otherwise it is shaped for inserting into another string,
    /// and this is its number in `Joined::name`.
    std::uint32_t name = 0;
    Array<std::uint8_t> ops;
};

struct FormRecord {
    Text text;
    Array<Condition> conditions;
    Array<Shaping> shapings;
};

/// What a string has besides its plain text.
struct DetailRecord {
    /// The first whose conditions hold is used, or else the last.
    Array<FormRecord> forms;
    std::uint32_t gender_word = kNoWord;
    std::uint16_t box = kNoBox;
    std::uint8_t plural_rules = 0;   ///< A string that fell back keeps its own language's rules,
    std::uint8_t right_to_left = 0;  ///< and direction.
};

struct StringRecord {
    LabelId label;
    Text text;  ///< The text of its last form.
};

/// One image of an icon's tag.
struct IconRecord {
    TagId tag;
    SpriteId sprite;  ///< One of these two is 0, and both are if the image is missing.
    TextureId texture;

    /// The top left corner from the hot spot, and the size, of all that its frames cover. They are
    /// in the artist's pixels.
    float left = 0;
    float top = 0;
    float width = 0;
    float height = 0;

    /// The word of the choice that picks it, if any. The `counter` of the tag's record is that
    /// choice.
    std::uint32_t word = kNoWord;
    std::uint32_t reserved = 0;
};

/// What a set of plural rules has besides those for counting whole numbers.
struct MoreRules {
    Array<PluralRange> fractions;  ///< For a number that shows decimals.
    Array<PluralRange> ordinals;
};

struct StringsHeader {
    static constexpr std::size_t kBareSize = 144;

    LanguageId language;
    Array<StringRecord> strings;  ///< Sorted by label.
    /// A label in bucket `b` is in `strings`, from `buckets[b]` up to `buckets[b + 1]`.
    Array<std::uint32_t> buckets;
    Array<DetailRecord> details;  ///< One for each string, or none at all.
    Array<TagRecord> tags;
    Array<Text> words;
    Array<Array<PluralRange>> plural_rules;
    Array<FontRecord> fonts;
    Array<BoxRecord> boxes;
    NumberStyle numbers;
    std::uint32_t format_buffer_size = 0;
    std::uint32_t glyph_buffer_size = 0;

    Parallel<FormatRecord> tag_formats;  ///< For `tags`.
    Parallel<MoreRules> more_rules;      ///< For `plural_rules`.
    NumberSigns signs;

    /// 1 if a tag has a format or a stand-in, or is a choice, or if a condition is `kOrdinal` or
    /// later. The three fields above are set only then.
    std::uint32_t has_formats = 0;

    Parallel<UseRecord> tag_uses;  ///< For `tags`.
    Array<PatternRecord> patterns;
    Array<PercentStyle> percent_style;  ///< These two have one item, or none.
    Array<UpperCaseRecord> upper_case;

    /// Sorted by tag. A tag's first image serves any word that has none.
    Array<IconRecord> icons;

    /// 1 if a style has a value, a font or a size, or if a tag is an icon.
    std::uint32_t has_rich_text = 0;
    std::uint32_t reserved_after_icons = 0;

    Parallel<FontDetails> font_details;  ///< For `fonts`.
    Array<FurtherBox> further_boxes;     ///< Sorted by label.

    /// For `boxes`: the least size to which a text may shrink, in percent, or 0 for none.
    Parallel<std::uint8_t> least_percents;
};

/// Returns the bucket that a label lies in, by the top bits of its id.
constexpr std::size_t bucket_of(LabelId label, std::size_t bucket_count) {
    return static_cast<std::size_t>(((label.value >> 32) * bucket_count) >> 32);
}

/// The labels as the source language spells them, in the order of its workbooks.
struct LabelsHeader {
    static constexpr std::size_t kBareSize = 8;

    Array<StringRecord> labels;
};

static_assert(sizeof(TagRecord) == 32 && sizeof(Shaping) == 16 && sizeof(FormRecord) == 24);
static_assert(sizeof(DetailRecord) == 16 && sizeof(StringRecord) == 16);
static_assert(sizeof(IconRecord) == 48);

}  // namespace layout
}  // namespace kiln
