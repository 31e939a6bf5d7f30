#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/pack/entry_builder.h"
#include "kiln/layout/fonts.h"

namespace kiln::pipeline {

using GlyphOps = std::vector<std::uint8_t>;

/// These append a glyph or an operation to a shaped text.
void append_shape(GlyphOps& ops, std::uint32_t shape);
void append_op(GlyphOps& ops, layout::GlyphOp op, std::initializer_list<std::size_t> operands = {});

struct PackedJoined {
    std::uint32_t frame = 0;
    std::uint32_t name = 0;
    GlyphOps ops;
};

/// Its lists may be in any order.
struct PackedFont {
    std::string name;
    float size = 0;
    float ascent = 0;
    float line_height = 0;
    std::uint32_t missing_shape = 0;
    std::vector<std::string> faces;
    std::vector<GlyphImage> images;
    std::vector<layout::Shape> shapes;
    std::vector<layout::Letter> letters;
    std::vector<layout::Kerning> kerning;
    std::vector<PackedJoined> joined;

    layout::FontDetails details;                    ///< Without its variations.
    std::vector<std::vector<FontAxis>> variations;  ///< For each face.
};

layout::FontRecord add_font(formats::EntryBuilder& builder, PackedFont font);

/// Adds the details of the fonts that need any.
layout::Parallel<layout::FontDetails> add_font_details(formats::EntryBuilder& builder,
                                                       const std::vector<PackedFont>& fonts);

struct AtlasImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> coverage;
    std::uint32_t color_width = 0;
    std::uint32_t color_height = 0;
    std::vector<std::uint8_t> colors;
};

formats::OwnedEntry atlas_entry(std::string language, const AtlasImage& image);

}  // namespace kiln::pipeline
