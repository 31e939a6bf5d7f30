#include "drawing/text.h"

#include <cstdio>

#include "kiln/atlas.h"

namespace demo {
namespace {

constexpr Color kRed{1, 0.2F, 0.1F, 1};

Vec2 to_uv(int x, int y) {
    return {static_cast<float>(x) / assets::kAtlasWidth,
            static_cast<float>(y) / assets::kAtlasHeight};
}

}  // namespace

Text::Text(Quads& quads) : quads_(quads), atlas_(make_texture(GL_LINEAR)) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, assets::kAtlasWidth, assets::kAtlasHeight, 0, GL_RED,
                 GL_UNSIGNED_BYTE, nullptr);
    constexpr std::array<GLint, 4> kWhiteWithCoverage{GL_ONE, GL_ONE, GL_ONE, GL_RED};
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, kWhiteWithCoverage.data());
}

void Text::load(const kiln::PackSet& packs, kiln::LanguageId language) {
    const kiln::Result<kiln::Atlas> atlas = packs.get(kiln::atlas_of(language));
    kiln::Error error = atlas.error();
    if (atlas->width() > assets::kAtlasWidth || atlas->height() > assets::kAtlasHeight) {
        error = kiln::Error::kBufferTooSmall;
    }
    error = error == kiln::Error::kNone ? strings_.load(packs, language) : error;
    if (error != kiln::Error::kNone) {
        std::fprintf(stderr, "the language: %s\n", kiln::describe(error));
        return;
    }
    bind_texture(0, atlas_);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, static_cast<GLsizei>(atlas->width()),
                    static_cast<GLsizei>(atlas->height()), GL_RED, GL_UNSIGNED_BYTE,
                    atlas->coverage().data());
}

kiln::Error Text::set(kiln::LabelId label, kiln::Arguments arguments) {
    layout_ = strings_.lay_out(label, glyphs_, arguments);
    return layout_.error;
}

Rect Text::box() const {
    return {{}, {layout_.box_width, layout_.line_height * static_cast<float>(layout_.line_count)}};
}

Rect Text::ink() const {
    Rect ink{{layout_.box_width, 0}, {0, box().most.y}};
    for (const kiln::PlacedGlyph& glyph : layout_.glyphs) {
        ink.least.x = std::min(ink.least.x, glyph.x);
        ink.most.x = std::max(ink.most.x, glyph.x + glyph.advance);
    }
    return ink;
}

void Text::draw(Vec2 corner, const Color& color, float share) const {
    std::uint32_t last_offset = 0;
    for (const kiln::PlacedGlyph& glyph : layout_.glyphs) {
        last_offset = std::max(last_offset, glyph.offset);
    }
    for (const kiln::PlacedGlyph& glyph : layout_.glyphs) {
        if (static_cast<float>(glyph.offset) > share * static_cast<float>(last_offset)) {
            continue;
        }
        const kiln::GlyphImage& image = glyph.image;
        const Vec2 least{std::round(corner.x + glyph.x) + static_cast<float>(image.left),
                         std::round(corner.y + glyph.y) + static_cast<float>(image.top)};
        const Vec2 size{static_cast<float>(image.width), static_cast<float>(image.height)};
        const Rect uv{to_uv(image.atlas_x, image.atlas_y),
                      to_uv(image.atlas_x + image.width, image.atlas_y + image.height)};
        quads_.add(atlas_, {least, least + size}, uv,
                   glyph.style == assets::tag::kRed ? kRed : color);
    }
}

}  // namespace demo
