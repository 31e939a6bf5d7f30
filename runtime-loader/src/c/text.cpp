#include "kiln/c/text.h"

#include "arguments.h"
#include "bridge.h"
#include "kiln/language_buffer.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_ALIGN_RIGHT, Alignment::kRight));
static_assert(offsetof(KilnGlyph, style) == offsetof(PlacedGlyph, style));
static_assert(offsetof(KilnGlyph, spread) == offsetof(PlacedGlyph, spread));
static_assert(offsetof(KilnGlyph, line) == offsetof(PlacedGlyph, line));
static_assert(offsetof(KilnGlyph, icon) == offsetof(PlacedGlyph, icon));
static_assert(KILN_NO_SPAN == kNoSpan && KILN_NO_ICON == kNoIcon);

namespace {

Isolates isolates_of(const KilnMessage& message) {
    return message.marks_isolates ? Isolates::kMarked : Isolates::kUnmarked;
}

std::size_t shape(void* context, const ShapingRequest& request, std::span<ShapedGlyph> glyphs) {
    const auto* options = static_cast<KilnLayoutOptions*>(context);
    const KilnShapingRequest own{to_c(request.text),
                                 to_c(request.face),
                                 request.size,
                                 request.right_to_left,
                                 array_of<KilnFontAxis>(request.variation.data()),
                                 request.variation.size()};
    return options->shape(options->context, &own, array_of<KilnShapedGlyph>(glyphs.data()),
                          glyphs.size());
}

LayoutOptions options_from_c(KilnLayoutOptions& options) {
    return {.width = options.width,
            .alignment = static_cast<Alignment>(options.alignment),
            .shaper = options.shape != nullptr ? Shaper{shape, &options} : Shaper(),
            .lines = span_of<TextLine>(options.lines, options.line_capacity),
            .box = BoxId(options.box),
            .keeps_size = options.keeps_size};
}

}  // namespace

KilnFormatted kiln_format(const KilnStrings* strings, KilnMessage message, char* buffer,
                          size_t size) {
    const ArgumentList list(message);
    if (!list.is_valid()) {
        if (size > 0) {
            buffer[0] = '\0';
        }
        return {.error = KILN_BAD_ARGUMENT};
    }
    const Formatted text = object_in<LanguageBuffer>(strings)->format(
        LabelId(message.label), {buffer, size}, list.arguments(), isolates_of(message));
    return {to_c(text.error), text.text.size(), text.needed};
}

size_t kiln_find_styles(const KilnStrings* strings, KilnMessage message, KilnStyleSpan* spans,
                        size_t count) {
    const ArgumentList list(message);
    if (!list.is_valid()) {
        return 0;
    }
    return object_in<LanguageBuffer>(strings)->find_styles(LabelId(message.label),
                                                           span_of<StyleSpan>(spans, count),
                                                           list.arguments(), isolates_of(message));
}

KilnFormatted kiln_style_value(const KilnStrings* strings, KilnMessage message, size_t span,
                               char* buffer, size_t size) {
    const ArgumentList list(message);
    if (!list.is_valid()) {
        return kiln_format(strings, message, buffer, size);
    }
    const Formatted text = object_in<LanguageBuffer>(strings)->style_value(
        LabelId(message.label), span, {buffer, size}, list.arguments());
    return {to_c(text.error), text.text.size(), text.needed};
}

size_t kiln_find_icons(const KilnStrings* strings, KilnMessage message, KilnIconSpan* icons,
                       size_t count) {
    const ArgumentList list(message);
    if (!list.is_valid()) {
        return 0;
    }
    return object_in<LanguageBuffer>(strings)->find_icons(LabelId(message.label),
                                                          span_of<IconSpan>(icons, count),
                                                          list.arguments(), isolates_of(message));
}

KilnGlyphFont kiln_glyph_font(const KilnStrings* strings, KilnId label, const KilnGlyph* glyph) {
    const GlyphFont font =
        object_in<LanguageBuffer>(strings)->font_of(LabelId(label), *array_of<PlacedGlyph>(glyph));
    return {font.id.value, font.size};
}

KilnIcon kiln_glyph_icon(const KilnStrings* strings, KilnId label, const KilnGlyph* glyph) {
    const Icon icon =
        object_in<LanguageBuffer>(strings)->icon_of(LabelId(label), *array_of<PlacedGlyph>(glyph));
    return {.tag = icon.tag.value,
            .sprite = icon.sprite.value,
            .texture = icon.texture.value,
            .corner = to_c(icon.corner),
            .size = to_c(icon.size),
            .hot_spot = to_c(icon.hot_spot),
            .scale = icon.scale};
}

KilnLayout kiln_lay_out(const KilnStrings* strings, KilnMessage message, KilnGlyph* glyphs,
                        size_t count, const KilnLayoutOptions* options) {
    const ArgumentList list(message);
    if (!list.is_valid()) {
        return {.error = KILN_BAD_ARGUMENT};
    }
    KilnLayoutOptions given = options != nullptr ? *options : KilnLayoutOptions();
    const TextLayout layout = object_in<LanguageBuffer>(strings)->lay_out(
        LabelId(message.label), span_of<PlacedGlyph>(glyphs, count), list.arguments(),
        options_from_c(given));
    return {.error = to_c(layout.error),
            .glyph_count = layout.glyphs.size(),
            .needed = layout.needed,
            .line_count = layout.line_count,
            .box_lines = layout.box_lines,
            .line_height = layout.line_height,
            .widest_line = layout.widest_line,
            .box_width = layout.box_width,
            .fits = layout.fits(),
            .height = layout.height,
            .box_height = layout.box_height,
            .scale = layout.scale};
}
