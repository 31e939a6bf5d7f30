#include <numbers>

#include "drawing/views.h"
#include "kiln/localized.h"

namespace demo {
namespace {

constexpr float kMetersAPixel = 0.02F;
constexpr float kSecondsToFade = 0.8F;
constexpr Color kRingColor{0.55F, 1, 0.45F, 0.85F};
constexpr Color kGold{1, 0.75F, 0.2F, 1};

class TroopsView {
public:
    TroopsView(const Game& game, const Content& content, Renderer& renderer)
        : game_(game),
          valley_(game.valley),
          camera_(valley_.camera),
          content_(content),
          renderer_(renderer),
          quads_(renderer.quads),
          spot_(renderer.textures[assets::texture::kUiSpot]) {}

    void draw() {
        const Mat4& matrix = renderer_.daylight.eye_matrix();
        quads_.begin(matrix, true);
        draw_marks_on_ground();
        quads_.end();
        quads_.begin(matrix, true, 0.1F);
        draw_sign();
        draw_units();
        quads_.end();
        quads_.begin(matrix, true);
        draw_missiles();
        quads_.end();
    }

private:
    Vec3 just_above_ground(Vec2 place) const { return content_.on_ground(place, 0.08F); }

    void draw_ring(Vec2 center, float radius, const Color& color) {
        constexpr int kParts = 24;
        const auto at = [&](int part, float reach) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(part) / kParts;
            return just_above_ground(center + Vec2{std::cos(angle), std::sin(angle)} * reach);
        };
        const float inner = radius - 0.08F;
        for (int part = 0; part < kParts; ++part) {
            quads_.fill(Corners{at(part, radius), at(part + 1, radius), at(part + 1, inner),
                                at(part, inner)},
                        color);
        }
    }

    void draw_shadow(Vec2 center) {
        const auto at = [&](float x, float z) {
            return just_above_ground(center + Vec2{x, z} * 0.9F);
        };
        quads_.add(spot_, Corners{at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, kWholeTexture,
                   {0, 0, 0.02F, 0.7F});
    }

    void draw_marks_on_ground() {
        for (const Unit& unit : std::span(valley_.units).subspan(1)) {
            if (unit.is_alive()) {
                draw_shadow(unit.place);
            }
        }
        for (const Unit& unit : valley_.units) {
            if (unit.is_selected) {
                draw_ring(unit.place, 0.7F, kRingColor);
            }
        }
        if (valley_.last_order && valley_.last_order->seconds < 0.5F) {
            draw_ring(flat(valley_.last_order->place), 1.2F - 2 * valley_.last_order->seconds,
                      kGold);
        }
    }

    void draw_sign() {
        const kiln::LocalizedPacks local(content_.packs, content_.manifest,
                                         language_of(game_, content_));
        const kiln::Entry entry =
            *local.find(kiln::Kind::kTexture, assets::texture::kSignsMine.value);
        const Vec2 size = source_size(*kiln::Texture::open(entry.bytes));
        const kiln::SpriteFrame frame{
            kiln::TextureId(entry.id), {0, 0}, {1, 1}, {-size.x / 2, -size.y}, size};
        constexpr float kPixel = 3.4F / 256;
        quads_.add(frame, content_.on_ground(sign_of(content_)), camera_.right() * kPixel,
                   camera_.up() * -kPixel, kWhite);
    }

    kiln::SpriteFrame frame_of(const Unit& unit) {
        const UnitKind kind = *content_.units.find(unit.kind);
        const kiln::Sprite attack = renderer_.sprites[kind.attack];
        if (unit.since_attack < attack.duration()) {
            return attack.frame_at(unit.since_attack);
        }
        // Each unit's animation lags behind the next one's, so that they do not move in step.
        const auto lag = static_cast<float>(&unit - valley_.units.begin()) * 0.37F;
        return renderer_.sprites[unit.stride > 0.5F ? kind.walk : kind.idle].frame_at(
            game_.seconds + lag);
    }

    /// Draws the units from back to front, so that their soft edges blend.
    void draw_units() {
        FixedList<const Unit*, kMostUnits> order;
        for (const Unit& unit : std::span(valley_.units).subspan(1)) {
            if (unit.is_alive() || unit.since_wound < kSecondsToFade) {
                order.add(&unit);
            }
        }
        std::ranges::sort(order, {},
                          [&](const Unit* it) { return -dot(it->place, camera_.heading); });
        for (const Unit* unit : order) {
            const float facing = dot(unit->heading, flat(camera_.right())) < 0 ? -1 : 1;
            const float paleness = std::min(unit->since_wound * 5 + 0.2F, 1.0F);
            const float opacity = unit->is_alive() ? 1 : 1 - unit->since_wound / kSecondsToFade;
            quads_.add(frame_of(*unit), feet_of(*unit, content_),
                       camera_.right() * (kMetersAPixel * facing), camera_.up() * -kMetersAPixel,
                       {1, paleness, paleness, opacity});
        }
    }

    void draw_missiles() {
        constexpr kiln::SpriteFrame kSpot{
            assets::texture::kUiSpot, {0, 0}, {1, 1}, {-1, -1}, {2, 2}};
        for (const Puff& puff : valley_.puffs) {
            const float life = 1 - puff.seconds / Puff::kSeconds;
            const float radius = Puff::kSpacing * (0.8F + 0.3F * life);
            quads_.add(kSpot, puff.place, camera_.right() * radius, camera_.up() * radius,
                       {1, 0.9F, 0.65F, 0.6F * life});
        }
        for (const Missile& missile : valley_.missiles) {
            const Vec3 along = normalized(missile.velocity) * 0.5F;
            const Vec3 side = normalized(cross(along, camera_.forward())) * 0.035F;
            const Vec3 tip = missile.place + along;
            const Vec3 tail = missile.place - along;
            quads_.fill(Corners{tip - side, tip + side, tail + side, tail - side},
                        {0.1F, 0.05F, 0.02F, 1});
        }
    }

    const Game& game_;
    const Valley& valley_;
    const Camera& camera_;
    const Content& content_;
    Renderer& renderer_;
    Quads& quads_;
    GLuint spot_;
};

}  // namespace

void draw_troops(const Game& game, const Content& content, Renderer& renderer) {
    TroopsView(game, content, renderer).draw();
}

}  // namespace demo
