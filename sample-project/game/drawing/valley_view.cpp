#include "drawing/views.h"

namespace demo {
namespace {

namespace scene = assets::scene;
namespace clip = assets::clip;

constexpr float kStrikeSeconds = 0.55F;

using Copies = FixedList<Mat4, Models::kMostCopies>;

/// Returns whether a place is in view, with a margin for what reaches into the view or casts a
/// shadow there.
bool may_be_seen(Vec3 place, const Camera& camera) {
    const Vec3 away = place - camera.eye();
    const float depth = dot(away, camera.forward());
    const float half_width = depth * kScreen.x / 2 / Camera::kFocalLength;
    return depth > 0 && depth < 110 && std::abs(dot(away, camera.right())) < half_width + 8;
}

void draw_scatter(const kiln::Scatter& scatter, const Game& game, Renderer& renderer) {
    Copies copies;
    for (const kiln::Placement& it : scatter.placements) {
        if (may_be_seen(it.position, game.valley.camera)) {
            copies.add(standing_at(it.position, it.turn, it.scale));
        }
    }
    const kiln::Scene model = renderer.scenes[scatter.scene];
    renderer.models.pose(model, {{Motion{renderer.clips[model.take(0).clip], game.seconds}}});
    renderer.models.draw(copies, renderer.textures, renderer.daylight);
}

void draw_buildings(const Content& content, Renderer& renderer) {
    const auto draw = [&](kiln::SceneId model, Vec2 place, float turn) {
        renderer.models.pose(renderer.scenes[model]);
        renderer.models.draw({{standing_at(content.on_ground(place), turn)}}, renderer.textures,
                             renderer.daylight);
    };
    for (std::size_t index = 0; index + 1 < content.valley.clearing_count(); ++index) {
        const kiln::Clearing clearing = content.valley.clearing(index);
        const kiln::SceneId tent = index == 0 ? scene::kPropsTent : scene::kPropsDen;
        draw(tent, tents_in(clearing)[0], 0.7F);
        draw(tent, tents_in(clearing)[1], -0.9F);
    }
    draw(scene::kPropsGate, door_of(content), 0);
}

void draw_hero(const Game& game, const Content& content, Renderer& renderer) {
    const Unit& hero = game.valley.hero();
    const kiln::Clip strike = renderer.clips[clip::kCharactersHeroStrike];
    const float struck = hero.since_attack / kStrikeSeconds;
    const std::array motions{
        Motion{renderer.clips[clip::kCharactersHeroIdle], game.seconds / 3},
        Motion{renderer.clips[clip::kCharactersHeroWalk], hero.walk_time, hero.stride},
        Motion{strike, struck * strike.duration(), struck < 1 ? 1.0F : 0.0F}};
    renderer.models.pose(renderer.scenes[scene::kCharactersHero], motions);
    const float turn = std::atan2(hero.heading.x, hero.heading.y);
    renderer.models.draw({{standing_at(feet_of(hero, content), turn, kHeroScale)}},
                         renderer.textures, renderer.daylight);
}

}  // namespace

Vec3 feet_of(const Unit& unit, const Content& content) {
    const Vec3 ground = content.on_ground(unit.place, 0.05F);
    return ground + Vec3{0, std::clamp(ground.y * 1.5F, -0.7F, 0.0F), 0};
}

void draw_valley(const Game& game, const Content& content, Renderer& renderer) {
    renderer.draw_in_daylight(game.valley.camera, [&] {
        for (std::size_t index = 0; index < content.valley.scatter_count(); ++index) {
            draw_scatter(content.valley.scatter(index), game, renderer);
        }
        draw_buildings(content, renderer);
        draw_hero(game, content, renderer);
    });
    renderer.ground.draw(game.valley.camera, renderer.daylight, renderer.textures, game.seconds);
    renderer.sky.draw(renderer.daylight.sky(), game.valley.camera, Sky::Reach::kToHorizon);
    draw_troops(game, content, renderer);
}

}  // namespace demo
