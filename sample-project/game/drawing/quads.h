#pragma once

#include "drawing/textures.h"
#include "kiln/layout/sprite.h"

namespace demo {

inline constexpr Color kWhite{1, 1, 1, 1};

struct Rect {
    Vec2 least;
    Vec2 most;

    Rect grown(float margin) const {
        return {least - Vec2{margin, margin}, most + Vec2{margin, margin}};
    }
};

inline constexpr Rect kWholeTexture{{0, 0}, {1, 1}};

/// Clockwise from the top left.
using Corners = std::array<Vec3, 4>;

/// Draws all that is flat: sprites, walls, rings, panels and glyphs. It gathers quads until their
/// texture changes.
class Quads {
public:
    explicit Quads(const Textures& textures);

    /// Depth is tested with `hidden_by_depth`, and written where alpha is at least `cutoff`.
    void begin(const Mat4& matrix, bool hidden_by_depth, float cutoff = 0) const;

    /// In pixels. Z is the depth, from -1 to 1.
    void begin_on_screen(bool hidden_by_depth = false, float cutoff = 0) const;
    void end();

    void add(GLuint texture, const Corners& corners, const Rect& uv, const Color& color);
    void add(GLuint texture, const Rect& rect, const Rect& uv, const Color& color, float depth = 0);

    /// With its hot spot at `place`. One of its pixels reaches so far to the right and down.
    void add(const kiln::SpriteFrame& frame, Vec3 place, Vec3 right, Vec3 down, const Color& color);

    void fill(const Corners& corners, const Color& color);
    void fill(const Rect& rect, const Color& color);
    void outline(const Rect& rect, float width, const Color& color);
    void line(Vec2 from, Vec2 to, float width, const Color& color);

private:
    struct Vertex {
        Vec3 position;
        Vec2 uv;
        Color color{};
    };

    static constexpr std::size_t kMostVertices = std::size_t{6} * 4096;

    void flush();

    const Textures& textures_;
    GLuint program_;
    GLuint array_;
    GLuint buffer_;
    GLuint texture_ = 0;
    std::size_t first_free_ = 0;
    FixedList<Vertex, kMostVertices> vertices_;
};

}  // namespace demo
