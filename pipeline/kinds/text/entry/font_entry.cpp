#include "pipeline/kinds/text/entry/font_entry.h"

#include <algorithm>
#include <numeric>

#include "kiln/atlas.h"

namespace kiln::pipeline {
namespace {

void append_number(GlyphOps& ops, std::size_t number) {
    for (; number >= 0x80; number >>= 7) {
        ops.push_back(static_cast<std::uint8_t>(number | 0x80));
    }
    ops.push_back(static_cast<std::uint8_t>(number));
}

/// Sorts the images, and has the shapes and the kerning follow them.
void sort_images(PackedFont& font) {
    const auto key = [](const GlyphImage& it) { return std::pair(it.face, it.id); };
    const std::vector<GlyphImage> unsorted = font.images;
    std::ranges::sort(font.images, {}, key);
    const auto follow = [&](std::uint32_t& index) {
        const auto moved = std::ranges::lower_bound(font.images, key(unsorted[index]), {}, key);
        index = static_cast<std::uint32_t>(moved - font.images.begin());
    };
    for (layout::Shape& shape : font.shapes) {
        follow(shape.image);
    }
    for (layout::Kerning& pair : font.kerning) {
        follow(pair.left);
        follow(pair.right);
    }
}

/// The axes of variable fonts are packed only for the game's own shaper.
bool needs_variations(const PackedFont& font) {
    return std::ranges::any_of(font.letters, &layout::Letter::needs_shaper) &&
           !std::ranges::all_of(font.variations, &std::vector<FontAxis>::empty);
}

}  // namespace

void append_shape(GlyphOps& ops, std::uint32_t shape) {
    append_number(ops, std::size_t{shape} * 2);
}

void append_op(GlyphOps& ops, layout::GlyphOp op, std::initializer_list<std::size_t> operands) {
    ops.push_back(static_cast<std::uint8_t>(op));
    for (const std::size_t operand : operands) {
        append_number(ops, operand);
    }
}

layout::FontRecord add_font(formats::EntryBuilder& builder, PackedFont font) {
    sort_images(font);
    std::ranges::sort(font.letters, {}, &layout::Letter::character);
    std::ranges::sort(font.kerning, {},
                      [](const auto& it) { return std::pair(it.left, it.right); });

    std::vector<layout::Text> faces;
    for (const std::string& face : font.faces) {
        faces.push_back(builder.add(face));
    }
    std::vector<layout::Joined> joined;
    for (const PackedJoined& it : font.joined) {
        joined.push_back({it.frame, it.name, builder.add(it.ops)});
    }
    std::ranges::sort(joined, {}, [](const auto& it) { return std::pair(it.frame, it.name); });
    return {.name = builder.add(font.name),
            .size = font.size,
            .ascent = font.ascent,
            .line_height = font.line_height,
            .missing_shape = font.missing_shape,
            .faces = builder.add(faces),
            .images = builder.add(font.images),
            .shapes = builder.add(font.shapes),
            .letters = builder.add(font.letters),
            .kerning = builder.add(font.kerning),
            .joined = builder.add(joined)};
}

layout::Parallel<layout::FontDetails> add_font_details(formats::EntryBuilder& builder,
                                                       const std::vector<PackedFont>& fonts) {
    std::vector<layout::FontDetails> details;
    for (const PackedFont& font : fonts) {
        details.push_back(font.details);
        if (needs_variations(font)) {
            std::vector<layout::Array<FontAxis>> variations;
            for (const std::vector<FontAxis>& axes : font.variations) {
                variations.push_back(builder.add(axes));
            }
            details.back().variations = builder.add(variations);
        }
    }
    return builder.add_parallel(std::move(details));
}

formats::OwnedEntry atlas_entry(std::string language, const AtlasImage& image) {
    auto builder = formats::EntryBuilder::with_header<layout::AtlasHeader>();
    const layout::AtlasHeader header{.width = image.width,
                                     .height = image.height,
                                     .coverage = builder.add(image.coverage, kAlignment),
                                     .color_width = image.color_width,
                                     .color_height = image.color_height,
                                     .colors = builder.add_optional(image.colors)};
    return builder.finish<Atlas>(std::move(language), header);
}

}  // namespace kiln::pipeline
