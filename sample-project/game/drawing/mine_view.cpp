// A raycaster: one ray through the map's grid for each column of the screen.
#include "drawing/views.h"

#include <utility>

namespace demo {
namespace {

namespace sprite = assets::sprite;

constexpr float kSpritePixelsACell = 128;
constexpr float kNearest = 0.15F;
constexpr float kMinimapWidth = 240;

struct Column {
    /// It is 1 long along the heading, so that `t` is the depth and walls stay straight.
    Vec2 direction;
    kiln::GridHit hit;
};

struct Thing {
    kiln::SpriteId sprite;
    Vec2 place;
    bool glows = false;
};

std::optional<Thing> thing_of(const kiln::MapObject& object, const Mine& mine) {
    constexpr std::array kLooks{std::pair("coin", Thing{sprite::kThingsCoin}),
                                std::pair("barrel", Thing{sprite::kThingsBarrel}),
                                std::pair("key", Thing{sprite::kThingsKey, {}, true}),
                                std::pair("ember", Thing{sprite::kThingsEmber, {}, true}),
                                std::pair("torch", Thing{sprite::kThingsTorch, {}, true}),
                                std::pair("ghost", Thing{sprite::kThingsGhost, {}, true})};
    for (auto [type, thing] : kLooks) {
        if (object.type == type && !mine.taken.contains(object.number)) {
            thing.place = object.type == "ghost" ? mine.ghost_on(object) : object.center();
            return thing;
        }
    }
    return std::nullopt;
}

/// Maps a depth into 0 to 1, for the depth buffer.
float buffer_depth(float depth) { return depth / (depth + 1); }

class MineView {
public:
    MineView(const Mine& mine, const Content& content, Renderer& renderer)
        : mine_(mine),
          map_(content.mine),
          grid_(mine.grid(content)),
          renderer_(renderer),
          quads_(renderer.quads),
          eye_{mine.place, mine.heading, 0.5F + 0.012F * std::sin(mine.walked * 5),
               1 + 0.04F * std::sin(mine.seconds * 11) + 0.03F * std::sin(mine.seconds * 17)} {}

    void draw() {
        cast_rays();
        gather_things();
        quads_.begin_on_screen(true, 0.01F);
        draw_walls();
        quads_.end();
        renderer_.cave.draw(eye_, renderer_.textures[assets::texture::kWallsFloor],
                            renderer_.textures[assets::texture::kWallsCeiling]);
        quads_.begin_on_screen(true);
        draw_things();
        quads_.end();
        quads_.begin_on_screen();
        draw_minimap();
        quads_.end();
    }

private:
    float depth_of(Vec2 place) const { return dot(place - eye_.place, eye_.heading); }
    float floor_row(float depth) const {
        return kScreen.y / 2 + eye_.height * CaveEye::kFocalLength / depth;
    }

    void cast_rays() {
        for (std::size_t x = 0; x < columns_.size(); ++x) {
            const float slope =
                (static_cast<float>(x) + 0.5F - kScreen.x / 2) / CaveEye::kFocalLength;
            const Vec2 direction = eye_.heading + to_the_right(eye_.heading) * slope;
            columns_[x] = {direction, *grid_.cast_ray({eye_.place, direction})};
        }
    }

    void gather_things() {
        constexpr Vec2 kSight{16, 16};
        std::array<std::uint32_t, kMostThings> nearby{};
        const std::size_t count =
            map_.find_objects(eye_.place - kSight, eye_.place + kSight, nearby);
        for (const std::uint32_t index : std::span(nearby).first(std::min(count, nearby.size()))) {
            if (const std::optional<Thing> thing = thing_of(map_.object(index), mine_)) {
                things_.add(*thing);
            }
        }
        std::ranges::sort(things_, {}, [&](const Thing& it) { return -depth_of(it.place); });
    }

    void draw_walls() {
        for (std::size_t x = 0; x < columns_.size(); ++x) {
            const auto& [direction, hit] = columns_[x];
            if (hit.t <= 0) {
                continue;
            }
            const kiln::Tile tile = map_.tile(hit.cell.tile);
            const float u = std::lerp(tile.least_uv.x, tile.most_uv.x,
                                      hit.cell.flips_x ? 1 - hit.along : hit.along);
            const auto left = static_cast<float>(x);
            const float bottom = floor_row(hit.t);
            const Rect strip{{left, bottom - CaveEye::kFocalLength / hit.t}, {left + 1, bottom}};
            // Sides that face north or south are a little darker, which shows the corners.
            const Color light =
                eye_.light_at(hit.t * length(direction) + (hit.normal.y != 0 ? 0.7F : 0));
            quads_.add(renderer_.textures[tile.texture], strip,
                       {{u, tile.least_uv.y}, {u, tile.most_uv.y}}, light, buffer_depth(hit.t));
        }
    }

    void draw_things() {
        for (const Thing& thing : things_) {
            const float depth = depth_of(thing.place);
            if (depth < kNearest) {
                continue;
            }
            const float cell = CaveEye::kFocalLength / depth;
            const float aside = dot(thing.place - eye_.place, to_the_right(eye_.heading));
            const Vec3 foot{kScreen.x / 2 + aside * cell, floor_row(depth),
                            buffer_depth(depth - kNearest)};
            const float pixel = cell / kSpritePixelsACell;
            Color light = thing.glows ? kWhite : eye_.light_at(distance(thing.place, eye_.place));
            light[3] = std::min(depth * 2 - 0.3F, 1.0F);  // It fades before its pixels show.
            quads_.add(renderer_.sprites[thing.sprite].frame_at(mine_.seconds), foot, {pixel, 0, 0},
                       {0, pixel, 0}, light);
        }
    }

    void draw_minimap() {
        const float cell =
            kMinimapWidth / static_cast<float>(std::max({map_.width(), map_.height(), 1U}));
        const auto at = [&](Vec2 place) { return Vec2{20, 64} + place * cell; };
        const Vec2 size{static_cast<float>(map_.width()), static_cast<float>(map_.height())};
        quads_.fill(Rect{at({}), at(size)}, {0.004F, 0.004F, 0.008F, 0.9F});
        for (std::size_t x = 0; x < columns_.size(); x += 32) {
            const Vec2 end = eye_.place + columns_[x].direction * columns_[x].hit.t;
            quads_.line(at(eye_.place), at(end), 1, {1, 0.6F, 0.15F, 0.4F});
        }
        for (int y = 0; std::cmp_less(y, map_.height()); ++y) {
            for (int x = 0; std::cmp_less(x, map_.width()); ++x) {
                const kiln::MapCell wall = grid_.cell({x, y});
                const Vec2 corner{static_cast<float>(x), static_cast<float>(y)};
                const bool is_door = map_.tile(wall.tile).alternate != 0;
                if (grid_.is_solid(wall)) {
                    quads_.fill(
                        Rect{at(corner), at(corner + Vec2{1, 1})},
                        is_door ? Color{0.7F, 0.15F, 0.05F, 1} : Color{0.12F, 0.11F, 0.11F, 1});
                }
            }
        }
        const auto mark = [&](Vec2 place, const Color& color) {
            quads_.fill(Rect{at(place), at(place)}.grown(2.5F), color);
        };
        for (const Thing& thing : things_) {
            if (thing.glows && thing.sprite != sprite::kThingsTorch) {
                mark(thing.place, thing.sprite == sprite::kThingsGhost ? Color{0.3F, 0.8F, 1, 1}
                                                                       : Color{1, 0.7F, 0.05F, 1});
            }
        }
        mark(eye_.place, kWhite);
    }

    static constexpr std::size_t kMostThings = 256;

    const Mine& mine_;
    const kiln::TileMap& map_;
    kiln::Grid grid_;
    Renderer& renderer_;
    Quads& quads_;
    CaveEye eye_;
    std::array<Column, kScreenWidth> columns_;
    FixedList<Thing, kMostThings> things_;
};

}  // namespace

void draw_mine(const Mine& mine, const Content& content, Renderer& renderer) {
    MineView(mine, content, renderer).draw();
}

}  // namespace demo
