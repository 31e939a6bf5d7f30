#include "drawing/views.h"
#include "kiln/texture.h"

namespace demo {
namespace {

using kiln::Kind;

constexpr float kModelSize = 12;
constexpr float kImageSize = 540;

void show_texture(const kiln::Entry& entry, Renderer& renderer) {
    const kiln::Mip top = kiln::Texture::open(entry.bytes)->mip(0);
    const Vec2 size{static_cast<float>(top.width), static_cast<float>(top.height)};
    const Vec2 half = size * (kImageSize / 2 / std::max({size.x, size.y, 1.0F}));
    const Rect rect{kScreen * 0.5F - half, kScreen * 0.5F + half};
    renderer.quads.begin_on_screen();
    renderer.quads.fill(rect, {0.2F, 0.2F, 0.2F, 1});
    renderer.quads.add(renderer.textures[kiln::TextureId(entry.id)], rect, kWholeTexture, kWhite);
    renderer.quads.end();
}

/// A clip is named for its scene, as in "hero:walk".
void show_model(const kiln::Entry& entry, float seconds, Renderer& renderer) {
    const bool is_clip = entry.kind == Kind::kClip;
    const kiln::Scene scene = renderer.scenes[kiln::SceneId(
        entry.name.substr(0, is_clip ? entry.name.find(':') : entry.name.size()))];
    renderer.models.pose(scene);
    const kiln::Bounds bounds = renderer.models.bounds();
    if (bounds.empty()) {
        return;
    }
    const Mat4 centered = standing_at((bounds.least + bounds.most) * -0.5F, 0);
    const Mat4 copy =
        standing_at({}, seconds * 0.6F, kModelSize / length(bounds.size())) * centered;
    if (is_clip) {
        renderer.models.pose(scene, {{Motion{renderer.clips[kiln::ClipId(entry.id)], seconds}}});
    }
    renderer.draw_in_daylight({.distance = 18, .steepness = 0.3F},
                              [&] { renderer.models.draw({{copy}}, renderer.daylight); });
}

}  // namespace

kiln::Entry viewed_entry(const Game& game, const Content& content) {
    FixedList<kiln::Entry, 1024> entries;
    content.packs.for_each([&](const kiln::Entry& it) {
        if (it.kind == Kind::kClip || it.kind == Kind::kScene || it.kind == Kind::kTexture) {
            entries.add(it);
        }
    });
    std::ranges::sort(entries, {}, [](const kiln::Entry& it) {
        return std::pair(it.kind == Kind::kTexture, it.name);
    });
    const int count = std::max(static_cast<int>(entries.size()), 1);
    return entries[(game.viewed % count + count) % count];
}

void draw_viewer(const Game& game, const Content& content, Renderer& renderer) {
    const kiln::Entry entry = viewed_entry(game, content);
    if (entry.kind == Kind::kTexture) {
        show_texture(entry, renderer);
    } else {
        show_model(entry, static_cast<float>(game.steps) * kStep, renderer);
    }
}

}  // namespace demo
