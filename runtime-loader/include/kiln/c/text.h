// Switching language, and formatting and laying out its strings.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnLanguage {
    KilnId id;
    KilnText tag;
    KilnText file;  ///< The pack that holds its table.
} KilnLanguage;

/// Returns a language, or an empty one for an index out of range. Language 0 is the source
/// language. Its texts lie in the manifest.
KilnLanguage kiln_language(const KilnPacks* packs, size_t index);

/// Sets `index` to that of the language with this id, such as the current one or one that the game
/// has saved. It fails with `KILN_NOT_FOUND`, and the index is then out of range.
KilnError kiln_find_language(const KilnPacks* packs, KilnId language, size_t* index);

/// Fills `language` with the nearest one for a player's locale, such as "de_AT.UTF-8". It fails
/// with `KILN_NOT_FOUND` if the game has no variant of that language.
KilnError kiln_match_language(const KilnPacks* packs, const char* locale, KilnLanguage* language);

/// Holds the current language in one fixed buffer. Do not copy it, and do not switch while another
/// thread formats.
typedef struct KilnStrings {
    uint64_t opaque[384];
} KilnStrings;

/// Starts with no language. The caller owns `memory`, which must start at a multiple of
/// `KILN_ALIGNMENT` and outlive `strings`. `KilnPacks` has the size that it needs.
void kiln_strings_init(KilnStrings* strings, void* memory, size_t size);

/// Verifies a language and copies it into the buffer. It fails if the language is missing, damaged,
/// too new or too large, and the old language then still works.
KilnError kiln_strings_load(KilnStrings* strings, const KilnPacks* packs, KilnId language);

/// The game's own way to read part of a language's file. It fills all of `into`, and returns
/// whether it could.
typedef bool (*KilnRead)(void* context, uint64_t offset, void* into, size_t size);

/// Loads a language through `read`, with only the manifest in memory. It fails as
/// `kiln_strings_load` does, or with `KILN_READ_FAILED`. After `KILN_LANGUAGE_LOST` no language is
/// loaded.
KilnError kiln_strings_read(KilnStrings* strings, const KilnPacks* packs, KilnId language,
                            KilnRead read, void* context);

/// Returns the current language, or 0 while none is loaded.
KilnId kiln_strings_language(const KilnStrings* strings);

enum {
    KILN_ARGUMENT_TEXT = 1,
    KILN_ARGUMENT_NUMBER,
    KILN_ARGUMENT_LABEL,
    KILN_ARGUMENT_DOUBLE,
    KILN_ARGUMENT_DATE,
    KILN_ARGUMENT_TIME,
    KILN_ARGUMENT_LIST,
};

/// The value of one tag. Make it with one of the functions below.
typedef struct KilnArgument {
    KilnId tag;
    uint32_t type;
    const char* text;  ///< For a list, its items.
    KilnId gender;
    /// For a double, its bits; for a date or a time, its fields; for a list, its length.
    int64_t number;
    KilnId label;
} KilnArgument;

/// Makes a text argument. The caller owns the text, which must last while the argument is used.
/// `gender` is 0, or an id such as `kiln_id("feminine")`. A choice takes a text too.
KilnArgument kiln_text_argument(KilnId tag, const char* text, KilnId gender);

/// Makes a number argument.
KilnArgument kiln_number_argument(KilnId tag, int64_t number);

/// Makes a number argument that is rounded to its tag's decimals. Any value is safe.
KilnArgument kiln_double_argument(KilnId tag, double number);

/// Makes an argument that inserts another string.
KilnArgument kiln_label_argument(KilnId tag, KilnId label);

/// Makes a date argument, from a day of the Gregorian calendar in the years 1 to 9999. The month
/// and the day count from 1. A day that does not exist gives `KILN_BAD_ARGUMENT` when it is shown.
KilnArgument kiln_date_argument(KilnId tag, int year, int month, int day);

/// Makes a time argument, with an hour from 0 to 23. It fails as a date does.
KilnArgument kiln_time_argument(KilnId tag, int hour, int minute, int second);

/// Returns a date argument with a time of day, for a text that shows both from one value.
KilnArgument kiln_date_with_time(KilnArgument date, int hour, int minute, int second);

/// One item of a list. Make it with one of the two functions below.
typedef struct KilnListItem {
    const char* text;
    size_t size;
    KilnId label;
} KilnListItem;

/// Makes a text item. The caller owns the text, which must last while the item is used.
KilnListItem kiln_text_item(const char* text);

/// Makes an item that inserts another string.
KilnListItem kiln_label_item(KilnId label);

/// Makes a list argument. The caller owns the items, which must last while the argument is used.
KilnArgument kiln_list_argument(KilnId tag, const KilnListItem* items, size_t count);

/// More arguments, or one of no known type, give `KILN_BAD_ARGUMENT` and an empty result.
#define KILN_MOST_ARGUMENTS 32

/// A string, and the values of its tags in any order.
typedef struct KilnMessage {
    KilnId label;
    const KilnArgument* arguments;
    size_t argument_count;
    bool marks_isolates;  ///< Whether `kiln_format` puts each value between U+2068 and U+2069.
} KilnMessage;

typedef struct KilnFormatted {
    KilnError error;
    size_t size;    ///< The bytes of the text in the buffer, without its terminator.
    size_t needed;  ///< The buffer size that would have held all of it.
} KilnFormatted;

/// Writes a string into the caller's buffer without its style tags, ends it with a zero, and never
/// cuts a character. The result's error may be `KILN_NOT_FOUND`, `KILN_BAD_ARGUMENT` or
/// `KILN_BUFFER_TOO_SMALL`.
KilnFormatted kiln_format(const KilnStrings* strings, KilnMessage message, char* buffer,
                          size_t size);

/// These stand for the index of a span, and of an icon, where there is none.
#define KILN_NO_SPAN UINT32_MAX
#define KILN_NO_ICON UINT16_MAX

/// The bytes of a formatted text that a style covers.
typedef struct KilnStyleSpan {
    KilnId style;
    uint32_t begin, end;
    KilnId value;     ///< Such as `kiln_id("shop")` for `<link=shop>`, or 0.
    uint32_t parent;  ///< The index of the span that it lies within, or `KILN_NO_SPAN`.
} KilnStyleSpan;

/// Writes up to `count` of a string's styles into the caller's array, and returns how many there
/// are. That is 0 for an unknown label.
size_t kiln_find_styles(const KilnStrings* strings, KilnMessage message, KilnStyleSpan* spans,
                        size_t count);

/// Writes the value of the style at an index of `kiln_find_styles` into the caller's buffer. It
/// ends and fails as `kiln_format` does. The text is empty if there is no such span or value.
KilnFormatted kiln_style_value(const KilnStrings* strings, KilnMessage message, size_t span,
                               char* buffer, size_t size);

/// A glyph's image in the atlas.
typedef struct KilnGlyphImage {
    uint16_t face, id;
    uint16_t atlas_x, atlas_y, width, height;
    int16_t left, top;
} KilnGlyphImage;

/// A placed glyph, in pixels from the box's top left corner. Its image goes to
/// `x + image.left * scale`, `y + image.top * scale`, and is `scale` times its size in the atlas.
typedef struct KilnGlyph {
    float x, y, advance;
    KilnGlyphImage image;
    uint32_t offset;  ///< Where its cluster starts in the formatted text.
    KilnId style;     ///< The innermost one around it, or 0.
    uint8_t opaque[4];
    uint32_t line;
    float scale;
    uint32_t span;  ///< The index of `style` among those of `kiln_find_styles`, or `KILN_NO_SPAN`.
    uint16_t font;  ///< See `kiln_glyph_font`.
    uint16_t icon;  ///< Unless this is `KILN_NO_ICON`, draw what `kiln_glyph_icon` gives.
    bool is_color;  ///< Whether its image is in the atlas's `colors`.

    /// 0 unless its image is a distance field. A pixel of the value `v` then lies
    /// `(v - 128) / 128 * spread * scale` pixels inside the glyph's edge.
    uint8_t spread;
} KilnGlyph;

typedef struct KilnGlyphFont {
    KilnId id;   ///< That of its name in kiln.toml.
    float size;  ///< Pixels per em, before the glyph's `scale`.
} KilnGlyphFont;

/// Returns the font of a glyph of this label, as the current language laid it out.
KilnGlyphFont kiln_glyph_font(const KilnStrings* strings, KilnId label, const KilnGlyph* glyph);

/// The image of an icon.
typedef struct KilnIcon {
    KilnId tag;
    KilnId sprite, texture;  ///< One of them is 0.
    KilnVec2 corner, size;   ///< For a sprite, these are of all that its frames cover.
    KilnVec2 hot_spot;       ///< Where a sprite is drawn,
    float scale;             ///< at this many pixels for each of the artist's.
} KilnIcon;

/// Returns the icon of such a glyph, placed in the box. It is all 0 if the glyph is no icon.
KilnIcon kiln_glyph_icon(const KilnStrings* strings, KilnId label, const KilnGlyph* glyph);

/// An icon in a formatted text, where the three bytes of U+FFFC stand for it.
typedef struct KilnIconSpan {
    KilnIcon icon;  ///< It lies with its hot spot at 0, 0, and has the artist's size.
    uint32_t offset;
} KilnIconSpan;

/// Writes up to `count` of a string's icons into the caller's array, and returns how many there
/// are.
size_t kiln_find_icons(const KilnStrings* strings, KilnMessage message, KilnIconSpan* icons,
                       size_t count);

/// The bytes of the formatted text on one line.
typedef struct KilnLine {
    uint32_t begin, end;
    float left, width;
    bool hyphenated;
    float top, baseline;  ///< From the top of the box.
    float height;
    uint32_t spaces_end;  ///< Where the spaces after `end` stop, and how wide they would be.
    float spaces_width;
    bool right_to_left;
} KilnLine;

/// A value on one axis of a variable font. It is laid out as HarfBuzz's `hb_variation_t` is.
typedef struct KilnFontAxis {
    uint32_t tag;
    float value;
} KilnFontAxis;

typedef struct KilnShapingRequest {
    KilnText text;
    KilnText face;  ///< The file or the family, as kiln.toml gives it.
    float size;
    bool right_to_left;
    const KilnFontAxis* axes;  ///< Those of a variable font that are not at the file's defaults.
    size_t axis_count;
} KilnShapingRequest;

/// A glyph as HarfBuzz gives it, in pixels.
typedef struct KilnShapedGlyph {
    uint32_t id, cluster;
    float advance, x_offset, y_offset;
} KilnShapedGlyph;

/// The game's own shaper, for what a player types in Arabic, Thai and the like. It returns how many
/// glyphs it wrote.
typedef size_t (*KilnShape)(void* context, const KilnShapingRequest* request,
                            KilnShapedGlyph* glyphs, size_t count);

enum { KILN_ALIGN_START = 1, KILN_ALIGN_CENTER, KILN_ALIGN_END, KILN_ALIGN_LEFT, KILN_ALIGN_RIGHT };

/// Any field may be zero.
typedef struct KilnLayoutOptions {
    float width;  ///< These two replace those of the string's box.
    uint32_t alignment;
    KilnLine* lines;  ///< Gets as many of the lines as fit.
    size_t line_capacity;
    KilnShape shape;
    void* context;
    KilnId box;       ///< One of the boxes that the string was checked in, in place of its first.
    bool keeps_size;  ///< Whether the text stays at its full size, though its box may shrink it.
} KilnLayoutOptions;

typedef struct KilnLayout {
    KilnError error;
    size_t glyph_count;
    size_t needed;  ///< The size of array that all of it needs.
    size_t line_count, box_lines;
    float line_height, widest_line, box_width;
    bool fits;
    float height, box_height;  ///< The sum of the lines' heights, and what the box holds.
    float scale;  ///< Below 1 if the text was shrunk. All lengths and glyphs have it already.
} KilnLayout;

/// Lays a string out in its box, into the caller's `glyphs`. `options` may be null. The result's
/// error may be one of `kiln_format`'s, `KILN_NO_BOX`, `KILN_GLYPH_MISSING` or `KILN_NEEDS_SHAPER`.
KilnLayout kiln_lay_out(const KilnStrings* strings, KilnMessage message, KilnGlyph* glyphs,
                        size_t count, const KilnLayoutOptions* options);

typedef struct KilnAtlas {
    uint32_t width, height;
    const uint8_t* coverage;  ///< One byte a pixel, from the top down.

    /// Four bytes a pixel: sRGB, and straight alpha. A color glyph lies at the same place here as
    /// in `coverage`. The size is 0 if there is none.
    uint32_t color_width, color_height;
    const uint8_t* colors;
} KilnAtlas;

/// Returns the number of layers. Each expansion adds one, with an atlas of its own. Without any,
/// all strings are in layer 0.
size_t kiln_strings_layer_count(const KilnStrings* strings);

/// Returns the layer that a label's string comes from, and whose atlas has its glyphs.
size_t kiln_strings_layer_of(const KilnStrings* strings, KilnId label);

/// Fills `atlas` with a layer's atlas, which points into the pack. A layer without one gives that
/// of the next layer. The call fails with `KILN_NOT_FOUND`, `KILN_DAMAGED` or `KILN_TOO_NEW`.
KilnError kiln_strings_atlas(const KilnStrings* strings, const KilnPacks* packs, size_t layer,
                             KilnAtlas* atlas);

#ifdef __cplusplus
}
#endif
