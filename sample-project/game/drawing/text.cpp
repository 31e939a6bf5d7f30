#include "drawing/text.h"

#include <cstdio>

#include "kiln/atlas.h"
#include "kiln/rich_text.h"

namespace demo {
namespace {

constexpr Color kRed{1, 0.2F, 0.1F, 1};

constexpr Vec2 kAtlasSize{assets::kAtlasWidth, assets::kAtlasHeight};

/// These are in the pixels of the game's screen.
constexpr Vec2 kShadowOffset{0.6F, 0.9F};
constexpr float kShadowGrowth = 0.8F;
constexpr float kShadowBlur = 1.2F;

Vec2 to_vector(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// Returns where a glyph's image goes. A distance field is sharp between pixels too, so nothing is
/// rounded.
Rect rect_of(const kiln::PlacedGlyph& glyph, Vec2 corner) {
    const kiln::GlyphImage& image = glyph.image;
    const Vec2 least =
        corner + Vec2{glyph.x, glyph.y} + to_vector(image.left, image.top) * glyph.scale;
    return {least, least + to_vector(image.width, image.height) * glyph.scale};
}

Rect uv_of(const kiln::GlyphImage& image, Vec2 texture_size) {
    const auto to_uv = [&](Vec2 it) { return Vec2{it.x / texture_size.x, it.y / texture_size.y}; };
    const Vec2 least = to_vector(image.atlas_x, image.atlas_y);
    return {to_uv(least), to_uv(least + to_vector(image.width, image.height))};
}

}  // namespace

Text::Text(Quads& quads, const Textures& textures, ViewCache<kiln::Sprite>& sprites)
    : quads_(quads),
      textures_(textures),
      sprites_(sprites),
      atlas_(make_texture(GL_LINEAR)),
      colors_(make_texture(GL_LINEAR)) {
    bind_texture(0, atlas_);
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
    const auto color_width = static_cast<GLsizei>(atlas->color_width());
    const auto color_height = static_cast<GLsizei>(atlas->color_height());
    colors_size_ = to_vector(color_width, color_height);
    bind_texture(0, colors_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, color_width, color_height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, atlas->colors().data());
}

kiln::Error Text::set(kiln::LabelId label, kiln::Arguments arguments) {
    label_ = label;
    layout_ = strings_.lay_out(label, glyphs_, arguments);
    return layout_.error;
}

Rect Text::box() const { return {{}, {layout_.box_width, layout_.height}}; }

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
    const auto is_typed = [&](const kiln::PlacedGlyph& glyph) {
        return static_cast<float>(glyph.offset) <= share * static_cast<float>(last_offset);
    };
    // All shadows come first, so that none falls on a glyph.
    for (const kiln::PlacedGlyph& glyph : layout_.glyphs) {
        if (is_typed(glyph) && glyph.spread > 0) {
            draw_shadow(glyph, corner, color[3]);
        }
    }
    for (const kiln::PlacedGlyph& glyph : layout_.glyphs) {
        if (is_typed(glyph) && glyph.is_icon()) {
            draw_icon(glyph, corner, color[3]);
        } else if (is_typed(glyph)) {
            draw_glyph(glyph, corner, glyph.style == assets::tag::kRed ? kRed : color);
        }
    }
}

/// A shadow is the glyph's distance field, with its edge moved out and softened.
void Text::draw_shadow(const kiln::PlacedGlyph& glyph, Vec2 corner, float opacity) const {
    const FieldEdge edge{.spread = static_cast<float>(glyph.spread),
                         .grown = kShadowGrowth / glyph.scale,
                         .blur = kShadowBlur / glyph.scale};
    quads_.add_field(atlas_, rect_of(glyph, corner + kShadowOffset), uv_of(glyph.image, kAtlasSize),
                     {0, 0, 0, opacity}, edge);
}

void Text::draw_glyph(const kiln::PlacedGlyph& glyph, Vec2 corner, const Color& color) const {
    const Rect rect = rect_of(glyph, corner);
    if (glyph.is_color) {
        quads_.add(colors_, rect, uv_of(glyph.image, colors_size_), {1, 1, 1, color[3]});
    } else {
        quads_.add_field(atlas_, rect, uv_of(glyph.image, kAtlasSize), color,
                         {.spread = static_cast<float>(glyph.spread)});
    }
}

void Text::draw_icon(const kiln::PlacedGlyph& glyph, Vec2 corner, float opacity) const {
    const kiln::Icon icon = strings_.icon_of(label_, glyph);
    const Color color{1, 1, 1, opacity};
    if (icon.sprite != kiln::SpriteId()) {
        const Vec2 place = corner + icon.hot_spot;
        quads_.add(sprites_[icon.sprite].frame_at(0), {place.x, place.y, 0}, {icon.scale, 0, 0},
                   {0, icon.scale, 0}, color);
    } else {
        const Vec2 least = corner + icon.corner;
        quads_.add(textures_[icon.texture], Rect{least, least + icon.size}, kWholeTexture, color);
    }
}

}  // namespace demo
