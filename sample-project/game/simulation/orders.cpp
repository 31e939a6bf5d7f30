#include "simulation/orders.h"

namespace demo {
namespace {

constexpr float kUnitRadius = 0.9F;
constexpr float kShortestDrag = 6;

/// Keeps the terrain's edge out of sight.
constexpr float kMargin = 50;

void select(Vec2 from, Vec2 to, Valley& valley, const Content& content) {
    const std::optional<std::size_t> clicked = unit_at(to, valley, content);
    const auto is_between = [](float value, float a, float b) {
        return (value - a) * (value - b) <= 0;
    };
    for (std::size_t index = 0; index < valley.units.size(); ++index) {
        Unit& unit = valley.units[index];
        const std::optional<Vec2> pixel =
            valley.camera.pixel_of(content.on_ground(unit.place, kUnitRadius));
        const bool is_in_band =
            pixel && is_between(pixel->x, from.x, to.x) && is_between(pixel->y, from.y, to.y);
        const bool is_picked = distance(from, to) < kShortestDrag ? clicked == index : is_in_band;
        unit.is_selected = is_picked && unit.side == Side::kFriend && unit.is_alive();
    }
}

Vec2 within_margin(Vec2 place, const kiln::Terrain& ground) {
    const Vec2 size = flat(ground.point(ground.columns(), ground.rows()));
    return {std::max(std::min(place.x, size.x - kMargin), kMargin),
            std::max(std::min(place.y, size.y - kMargin), kMargin)};
}

void give_order(Vec2 pixel, Valley& valley, const Content& content, Story& story) {
    const kiln::Ray ray = valley.camera.ray_through(pixel);
    const kiln::Result<kiln::Hit> ground = content.valley.cast_ray(ray);
    const std::optional<std::size_t> picked = unit_at(pixel, valley, content);
    const bool is_attack = picked && valley.units[*picked].side == Side::kFoe;
    if (!is_attack && !ground) {
        return;
    }
    const Vec2 goal =
        is_attack ? valley.units[*picked].place
                  : within_margin(flat(ray.origin + ray.direction * ground->t), content.valley);
    std::size_t count = 0;
    for (Unit& unit : valley.units) {
        if (unit.is_selected) {
            unit.order = is_attack ? Order::kAttack : Order::kMove;
            unit.target = picked.value_or(0);
            unit.anchor = goal + place_in_formation(count++);
        }
    }
    if (count > 0) {
        valley.last_order = {content.on_ground(goal)};
        story.sounds.add(assets::sound::kSoundsOrder);
    }
}

}  // namespace

std::optional<std::size_t> unit_at(Vec2 pixel, const Valley& valley, const Content& content) {
    const kiln::Ray ray = valley.camera.ray_through(pixel);
    const kiln::Result<kiln::Hit> ground = content.valley.cast_ray(ray);
    float reach = ground ? ground->t + kUnitRadius : ray.reach;
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < valley.units.size(); ++index) {
        const Vec3 away = content.on_ground(valley.units[index].place, kUnitRadius) - ray.origin;
        const float t = dot(away, ray.direction);
        if (valley.units[index].is_alive() && t > 0 && t < reach &&
            length(away - ray.direction * t) < kUnitRadius) {
            nearest = index;
            reach = t;
        }
    }
    return nearest;
}

Vec2 place_in_formation(std::size_t index) {
    constexpr Vec2 kGoldenAngle{-0.737369F, 0.675490F};
    Vec2 direction{1, 0};
    for (std::size_t turn = 0; turn < index; ++turn) {
        direction = direction * kGoldenAngle.x + to_the_right(direction) * kGoldenAngle.y;
    }
    return direction * (2 * std::sqrt(static_cast<float>(index)));
}

void command(const Event& event, Valley& valley, const Content& content, Story& story) {
    if (event.control == Control::kSelect) {
        if (valley.band_start && !event.is_down) {
            select(*valley.band_start, event.cursor, valley, content);
        }
        valley.band_start = event.is_down ? std::optional(event.cursor) : std::nullopt;
    } else if (event.control == Control::kOrder && event.is_down) {
        give_order(event.cursor, valley, content, story);
    } else if (event.control == Control::kSelectAll) {
        for (Unit& unit : valley.units) {
            unit.is_selected = unit.side == Side::kFriend && unit.is_alive();
        }
    }
}

}  // namespace demo
