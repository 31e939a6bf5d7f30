// Lengths are in pixels and are multiples of 1/64, so their sums are exact on any processor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "kiln/id.h"
#include "kiln/layout/array.h"

namespace kiln {

/// Names a text box of kiln.toml.
using BoxId = Id<struct TextBox>;

/// `kStart` is the left for a text that runs left to right, and else the right.
enum class Alignment : std::uint8_t { kNone, kStart, kCenter, kEnd, kLeft, kRight };

/// A glyph's image in its language's atlas. A space has an empty one.
struct GlyphImage {
    std::uint16_t face = 0;  ///< Among its font's faces.
    std::uint16_t id = 0;    ///< Within that face.
    std::uint16_t atlas_x = 0;
    std::uint16_t atlas_y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::int16_t left = 0;  ///< From the glyph's origin to the image's top left corner,
    std::int16_t top = 0;   ///< with y running down.
};

/// A value on one axis of a variable font. It is laid out as HarfBuzz's `hb_variation_t` is.
struct FontAxis {
    std::uint32_t tag = 0;
    float value = 0;

    /// Returns whether the tags and the values are equal.
    friend constexpr bool operator==(FontAxis, FontAxis) = default;
};

/// Returns the tag of an axis from its four letters, such as "wght".
constexpr std::uint32_t axis_tag(std::string_view letters) {
    std::uint32_t tag = 0;
    for (std::size_t at = 0; at < sizeof tag && at < letters.size(); ++at) {
        tag = tag << 8 | static_cast<std::uint8_t>(letters[at]);
    }
    return tag;
}

enum class GlyphRole : std::uint8_t {
    kPlain,
    kSpace,       ///< Takes no room at the end of a line.
    kSoftHyphen,  ///< Shows only at the end of a line.
    kLineEnd,
    kValueEdge,  ///< Keeps a value's direction apart from the text around it. Never shown.
    kRuby,       ///< A part of the reading above the glyphs that follow. It has no advance.
};

/// Returns the even bidi level that the levels within a value count from, in a text at `level`.
constexpr std::uint8_t isolate_level(std::uint8_t level) {
    return static_cast<std::uint8_t>((level + 2) & ~1);
}

namespace layout {

/// The share of an em that an ideograph takes above the baseline. Rubies are stacked by it.
inline constexpr float kEmAscent = 0.88F;

/// A glyph as HarfBuzz placed it. Texts share these, and hold only their indices.
struct Shape {
    std::uint32_t image = 0;
    float advance = 0;
    float x_offset = 0;
    float y_offset = 0;
    std::uint16_t text_bytes = 0;  ///< Its cluster's size, or 0 after the cluster's first glyph.
    GlyphRole role = GlyphRole::kPlain;
    std::uint8_t reserved = 0;
};

/// A shaped text is a run of glyph ops in reading order. An op starts with a number in LEB128: an
/// even one is twice the index of a shape, and an odd one is one of these, followed by its
/// operands.
enum class GlyphOp : std::uint8_t {
    kBreak = 1,  ///< A line may start at the next shape.
    kLevel = 3,  ///< The bidi level from here on.
    kValue = 5,  ///< A tag's index.
    kValueEdge = 7,
    /// A tag's index, a frame, and a size in bytes. That many bytes of ops follow, for the tag and
    /// the words that touch it. A `Joined` text replaces them if there is one.
    kFrame = 9,

    // Only a table that has `has_rich_text` holds these. Their lengths are in 64ths of a pixel.
    kFont = 11,  ///< The index of the font from here on.
    kIcon = 13,  ///< A tag's index, the icon's height, and how much of that is below the baseline.
    kGap = 15,   ///< A width, which is left empty beside a ruby's base.
    /// A shape of a ruby, the distance of its origin from the pen, and its height above the
    /// baseline. The distance is to the left at an odd level.
    kRuby = 17,
};

/// A name shaped together with the words that touch it, where that changes any glyph.
struct Joined {
    std::uint32_t frame = 0;
    std::uint32_t name = 0;
    Array<std::uint8_t> ops;
};

/// Unicode's bidi classes, as far as a typed name needs them.
enum class Direction : std::uint8_t {
    kNeutral,
    kLeftToRight,
    kRightToLeft,
    kDigit,
    kArabicDigit,
    kSeparator,
    kMark,
};

/// A character that a number or a typed text may hold.
struct Letter {
    char32_t character = 0;
    std::uint32_t shape = 0;
    std::uint32_t mirrored_shape = 0;  ///< The shape in a right-to-left run.
    Direction direction = Direction::kNeutral;
    std::uint8_t needs_shaper = 0;
    std::uint16_t reserved = 0;
};

/// The kerning between two images, as they stand on the screen.
struct Kerning {
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    float distance = 0;
};

struct FontRecord {
    Text name;
    float size = 0;
    float ascent = 0;
    float line_height = 0;
    std::uint32_t missing_shape = 0;
    Array<Text> faces;
    Array<GlyphImage> images;  ///< Sorted by face and id.
    Array<Shape> shapes;
    Array<Letter> letters;   ///< Sorted by character.
    Array<Kerning> kerning;  ///< Sorted by left and right.
    Array<Joined> joined;    ///< Sorted by frame and name.
};

/// What a font has if its images are not all coverage at its own size, or its faces are variable.
struct FontDetails {
    float image_scale = 1;         ///< The font's pixels for each pixel of an image.
    std::uint16_t color_rows = 0;  ///< An image that starts above this row of the atlas has colors.
    std::uint8_t spread = 0;       ///< For any other image: its distance field's reach, or 0.
    std::uint8_t reserved = 0;

    /// For each face, as far as the game's shaper needs them.
    Array<Array<FontAxis>> variations;
};

struct BoxRecord {
    Text name;
    float width = 0;
    std::uint32_t lines = 0;
    std::uint16_t font = 0;
    Alignment alignment = Alignment::kStart;
    std::uint8_t reserved = 0;
};

/// A box that a string is shown in besides its first.
struct FurtherBox {
    LabelId label;
    BoxId box;
    std::uint32_t index = 0;  ///< Among the table's boxes.
    std::uint32_t reserved = 0;
};

struct AtlasHeader {
    static constexpr std::size_t kBareSize = 16;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Array<std::uint8_t> coverage;

    /// The top left corner of the atlas once more, in RGBA. All color glyphs lie in it.
    std::uint32_t color_width = 0;
    std::uint32_t color_height = 0;
    Array<std::uint8_t> colors;
};

static_assert(sizeof(GlyphImage) == 16 && sizeof(Shape) == 20 && sizeof(Joined) == 16);
static_assert(sizeof(Letter) == 16 && sizeof(Kerning) == 12 && sizeof(FontRecord) == 72);
static_assert(sizeof(BoxRecord) == 20 && sizeof(FontDetails) == 16 && sizeof(FurtherBox) == 24);

}  // namespace layout
}  // namespace kiln
