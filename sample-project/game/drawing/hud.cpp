#include "drawing/views.h"
#include "simulation/orders.h"
#include "simulation/place_names.h"

namespace demo {
namespace {

namespace label = assets::label;
namespace tag = assets::tag;

constexpr Color kPanel{0.008F, 0.007F, 0.012F, 0.94F};
constexpr Color kParchment{0.95F, 0.88F, 0.72F, 1};
constexpr Color kTextGold{1, 0.68F, 0.18F, 1};
constexpr Color kFaint{0.55F, 0.55F, 0.52F, 1};
constexpr float kMargin = 20;
constexpr float kRowHeight = 38;

/// These anchor a text by its left edge, its center or its right edge.
constexpr float kLeft = 0;
constexpr float kCenter = 0.5F;
constexpr float kRight = 1;

/// The times in which earlier bands brought the ember back.
constexpr std::array kRivalsSeconds{20, 60, 120, 180, 240, 300, 420, 600};
constexpr int kLongestQuest = 999 * 60 + 59;

class Hud {
public:
    Hud(const Game& game, const Content& content, const kiln::Argument& player, Renderer& renderer)
        : game_(game),
          content_(content),
          player_(player),
          gallery_(renderer.gallery),
          quads_(renderer.quads),
          text_(renderer.text) {}

    void draw() {
        quads_.begin_on_screen();
        if (game_.shows_viewer) {
            show_asset_name(gallery_.open(game_.viewed).entry.name);
            show_help(label::kHelpViewer);
        } else {
            draw_play();
        }
        show(label::kLanguage, {}, {kScreen.x - kMargin, kMargin}, kRight, kParchment);
        if (game_.shows_overlay) {
            const auto used = static_cast<std::int64_t>(text_.strings().used());
            const auto size = static_cast<std::int64_t>(text_.strings().capacity());
            show(label::kBuffer, {{tag::kUsed, used}, {tag::kSize, size}},
                 {kMargin, kMargin + 2 * kRowHeight}, kLeft, kFaint);
        }
        quads_.end();
    }

private:
    /// Another project's names may be longer than the tag allows, or have other characters.
    void show_asset_name(std::string_view name) {
        constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789/:@_-";
        std::array<char, 30> shown{};
        name.remove_prefix(name.size() - std::min(name.size(), shown.size()));
        std::ranges::transform(name, shown.begin(), [&](char it) {
            return kAllowed.find(it) != std::string_view::npos ? it : '_';
        });
        show(label::kAsset, {{tag::kAsset, std::string_view(shown.data(), name.size())}},
             {kScreen.x / 2, kMargin}, kCenter, kTextGold);
    }

    /// Draws a text on a plate that is just large enough, and returns the plate's height.
    float show(kiln::LabelId id, kiln::Arguments arguments, Vec2 top, float side,
               const Color& color) {
        text_.set(id, arguments);
        const Rect ink = text_.ink();
        const Vec2 corner = top - Vec2{std::lerp(ink.least.x - 10, ink.most.x + 10, side), 0};
        quads_.fill(Rect{corner + ink.least - Vec2{10, 2}, corner + ink.most + Vec2{10, 2}},
                    kPanel);
        text_.draw(corner, color);
        return ink.most.y + 8;
    }

    void show_help(kiln::LabelId id) {
        show(id, {}, {kMargin, kScreen.y - 44}, kLeft, kFaint);
        show(label::kHelpKeys, {}, {kScreen.x - kMargin, kScreen.y - 44}, kRight, kFaint);
    }

    void show_clock_and_rank() {
        const int seconds = std::min(static_cast<int>(game_.quest_seconds), kLongestQuest);
        const auto faster =
            std::ranges::count_if(kRivalsSeconds, [&](int it) { return it < seconds; });
        const Vec2 top{kScreen.x - kMargin, kMargin + kRowHeight};
        show(label::kClock, {{tag::kMinutes, seconds / 60}, {tag::kSeconds, seconds % 60}}, top,
             kRight, kParchment);
        show(label::kRank, {{tag::kRank, faster + 1}}, top + Vec2{0, kRowHeight}, kRight,
             kParchment);
    }

    void draw_play() {
        if (game_.stage != Stage::kMine) {
            draw_health_bars();
            draw_cursor();
        }
        if (game_.stage == Stage::kValley) {
            draw_next_place();
        }
        show(label::kGold, {{tag::kCount, game_.story.gold}}, {kMargin, kMargin}, kLeft, kTextGold);
        show_clock_and_rank();
        show_help(game_.stage == Stage::kMine ? label::kHelpMine : label::kHelpValley);
        if (game_.is_fast) {
            show(label::kFast, {}, {kScreen.x - kMargin, kMargin + 3 * kRowHeight}, kRight,
                 kTextGold);
        }
        float top = kMargin;
        if (game_.stage == Stage::kWon) {
            top += show(label::kVictory, {}, {kScreen.x / 2, top}, kCenter, kTextGold);
        }
        for (const Line& notice : game_.story.notices) {
            top += show(notice.label, {player_, {tag::kCreature, notice.creature}},
                        {kScreen.x / 2, top}, kCenter, kParchment);
        }
        if (!game_.story.dialogue.empty()) {
            draw_dialogue(game_.story.dialogue[0]);
        }
    }

    void draw_dialogue(const Line& line) {
        const PlaceName place = name_of_place(1, content_);
        text_.set(line.label, {player_, {tag::kPlace, place.text()}});
        const Vec2 size = text_.box().most;
        const Vec2 corner{(kScreen.x - size.x) / 2, kScreen.y - 84 - size.y};
        const Rect panel = Rect{corner, corner + size}.grown(16);
        quads_.fill(panel, kPanel);
        quads_.outline(panel.grown(-5), 1, kTextGold);
        text_.draw(corner, kParchment, line.seconds / Story::kTypingSeconds);
    }

    void draw_health_bars() {
        for (const Unit& unit : game_.valley.units) {
            const Camera& camera = game_.valley.camera;
            const std::optional<Vec2> top =
                camera.pixel_of(feet_of(unit, content_) + camera.up() * 2.4F);
            const bool is_of_interest =
                unit.wounds > 0 || unit.since_attack < 4 || game_.shows_overlay;
            if (top && unit.is_alive() && is_of_interest) {
                Rect bar{*top - Vec2{18, 2}, *top + Vec2{18, 2}};
                quads_.fill(bar.grown(1), kPanel);
                bar.most.x -= unit.wounds * (bar.most.x - bar.least.x);
                quads_.fill(bar, unit.side == Side::kFriend ? Color{0.15F, 0.7F, 0.1F, 1}
                                                            : Color{0.85F, 0.06F, 0.03F, 1});
            }
        }
    }

    /// Points the way to the first place that foes hold.
    void draw_next_place() {
        std::size_t index = 0;
        while (index + 1 < content_.valley.clearing_count() &&
               !is_held(content_.valley.clearing(index), game_.valley)) {
            ++index;
        }
        const Camera& camera = game_.valley.camera;
        const Vec3 away = content_.valley.clearing(index).center - camera.focus;
        if (length(away) < 16) {
            return;
        }
        const Vec2 offset = Vec2{dot(away, camera.right()), -dot(away, camera.up())} *
                            (Camera::kFocalLength / camera.distance);
        const float overshoot =
            std::max({std::abs(offset.x) / 520, std::abs(offset.y) / 210, 1.0F});
        const Vec2 place = kScreen * 0.5F + offset * (1 / overshoot);
        const Vec2 way = normalized(offset);
        // The arrow starts at the edge of the name's plate.
        const Vec2 base = place + way * (1 / std::max(std::abs(way.x) / 58, std::abs(way.y) / 24));
        draw_arrow(base - way * 2, way, 15, kPanel);
        draw_arrow(base, way, 11, kTextGold);
        const PlaceName name = name_of_place(index, content_);
        show(label::kPlace, {{tag::kPlace, name.text()}}, place - Vec2{0, 15}, kCenter, kTextGold);
    }

    void draw_arrow(Vec2 base, Vec2 way, float size, const Color& color) {
        const auto corner = [&](float ahead, float aside) {
            const Vec2 place = base + (way * ahead + to_the_right(way) * aside) * size;
            return Vec3{place.x, place.y, 0};
        };
        quads_.fill(Corners{corner(0, -1), corner(1.6F, 0), corner(1.6F, 0), corner(0, 1)}, color);
    }

    void draw_cursor() {
        const Valley& valley = game_.valley;
        const Vec2 cursor = game_.input.cursor;
        if (valley.band_start) {
            const Vec2 start = *valley.band_start;
            const Rect band{{std::min(start.x, cursor.x), std::min(start.y, cursor.y)},
                            {std::max(start.x, cursor.x), std::max(start.y, cursor.y)}};
            quads_.fill(band, {0.4F, 1, 0.4F, 0.08F});
            quads_.outline(band, 1, {0.5F, 1, 0.5F, 0.9F});
        }
        const std::optional<std::size_t> pointed = unit_at(cursor, valley, content_);
        if (pointed && valley.units[*pointed].side == Side::kFoe) {
            const kiln::LabelId name = content_.units.find(valley.units[*pointed].kind)->name;
            show(label::kTarget, {{tag::kCreature, name}}, {kMargin, kMargin + kRowHeight}, kLeft,
                 kParchment);
        }
    }

    const Game& game_;
    const Content& content_;
    const kiln::Argument& player_;
    Gallery& gallery_;
    Quads& quads_;
    Text& text_;
};

}  // namespace

void draw_hud(const Game& game, const Content& content, const kiln::Argument& player,
              Renderer& renderer) {
    Hud(game, content, player, renderer).draw();
}

}  // namespace demo
