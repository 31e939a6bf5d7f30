#include "drawing/views.h"

namespace demo {
namespace {

using kiln::TextureShape;

constexpr float kModelSize = 14;
constexpr float kImageSize = 540;
constexpr float kTurnSpeed = 0.6F;  ///< Radians a second.

/// An array shows each layer for a second.
void show_image(const Gallery::Exhibit& exhibit, float seconds, Renderer& renderer) {
    const Vec2 source = source_size(exhibit.texture);
    const Vec2 size = source * (kImageSize / std::max(source.x, source.y));
    const Rect rect{(kScreen - size) * 0.5F, (kScreen + size) * 0.5F};
    const bool is_array = exhibit.texture.shape() == TextureShape::kArray;
    renderer.quads.begin_on_screen();
    renderer.quads.fill(rect, {0.2F, 0.2F, 0.2F, 1});
    if (!is_array) {
        renderer.quads.add(renderer.gallery.textures()[kiln::TextureId(exhibit.entry.id)], rect,
                           kWholeTexture, kWhite);
    }
    renderer.quads.end();
    if (is_array) {
        renderer.gallery.draw_layer(
            static_cast<std::size_t>(seconds) % exhibit.texture.layer_count(), size);
    }
}

void show_cube(const Gallery::Exhibit& exhibit, float seconds, const Renderer& renderer) {
    const GLuint cube =
        renderer.gallery.textures().find(kiln::TextureId(exhibit.entry.id), TextureShape::kCube);
    const Vec2 heading{std::sin(seconds * kTurnSpeed), -std::cos(seconds * kTurnSpeed)};
    renderer.sky.draw(cube, {.heading = heading, .steepness = -0.2F}, Sky::Reach::kAllAround);
}

void show_model(const Gallery::Exhibit& exhibit, float seconds, Renderer& renderer) {
    renderer.models.pose(exhibit.scene);
    const kiln::Bounds bounds = renderer.models.bounds();
    if (bounds.empty()) {
        return;
    }
    const Mat4 centered = standing_at((bounds.least + bounds.most) * -0.5F, 0);
    const Mat4 copy =
        standing_at({}, seconds * kTurnSpeed, kModelSize / length(bounds.size())) * centered;
    renderer.models.pose(exhibit.scene, {{Motion{exhibit.clip, seconds}}});
    renderer.draw_in_daylight({.distance = 18, .steepness = 0.3F}, [&] {
        renderer.models.draw({{copy}}, renderer.gallery.textures(), renderer.daylight);
    });
}

}  // namespace

void draw_viewer(const Game& game, Renderer& renderer) {
    const Gallery::Exhibit& exhibit = renderer.gallery.open(game.viewed);
    const float seconds = static_cast<float>(game.steps) * kStep;
    if (exhibit.entry.kind != kiln::Kind::kTexture) {
        show_model(exhibit, seconds, renderer);
    } else if (exhibit.texture.shape() == TextureShape::kCube) {
        show_cube(exhibit, seconds, renderer);
    } else {
        show_image(exhibit, seconds, renderer);
    }
}

}  // namespace demo
