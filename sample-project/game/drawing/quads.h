#pragma once

#include "drawing/textures.h"
#include "kiln/layout/sprite.h"

namespace demo {

inline constexpr Color kWhite{1, 1, 1, 1};

struct Rect {
    Vec2 least;
    Vec2 most;

    /// Returns the rectangle with a margin added on every side.
    Rect grown(float margin) const {
        return {least - Vec2{margin, margin}, most + Vec2{margin, margin}};
    }
};

inline constexpr Rect kWholeTexture{{0, 0}, {1, 1}};

/// Clockwise from the top left.
using Corners = std::array<Vec3, 4>;

/// How a distance field is shown. All lengths are in the pixels of its texture.
struct FieldEdge {
    float spread = 0;  ///< How far the field reaches, or 0 for a texture that is no field.
    float grown = 0;   ///< How far the edge lies outside the glyph's own.
    float blur = 0;

    friend bool operator==(FieldEdge, FieldEdge) = default;
};

/// Draws all that is flat: sprites, walls, rings, panels and glyphs. It gathers quads until their
/// texture or their edge changes.
class Quads {
public:
    explicit Quads(const Textures& textures);

    /// Starts drawing with this matrix. Depth is tested if `hidden_by_depth` is set. If `cutoff` is
    /// above 0, pixels with less alpha are discarded, and the others write their depth.
    void begin(const Mat4& matrix, bool hidden_by_depth, float cutoff = 0) const;

    /// Starts drawing in pixels. Z is the depth, from -1 to 1.
    void begin_on_screen(bool hidden_by_depth = false, float cutoff = 0) const;

    /// Draws the quads that are still waiting, and restores the state of OpenGL.
    void end();

    /// Adds a textured quad.
    void add(GLuint texture, const Corners& corners, const Rect& uv, const Color& color);

    /// Adds a textured rectangle.
    void add(GLuint texture, const Rect& rect, const Rect& uv, const Color& color, float depth = 0);

    /// Adds a rectangle whose texture has a distance field in its alpha.
    void add_field(GLuint texture, const Rect& rect, const Rect& uv, const Color& color,
                   FieldEdge edge);

    /// Adds a sprite frame with its hot spot at `place`. One of its pixels spans `right` and
    /// `down`.
    void add(const kiln::SpriteFrame& frame, Vec3 place, Vec3 right, Vec3 down, const Color& color);

    /// Adds a quad of one color.
    void fill(const Corners& corners, const Color& color);

    /// Adds a rectangle of one color.
    void fill(const Rect& rect, const Color& color);

    /// Adds a border around the outside of the rectangle.
    void outline(const Rect& rect, float width, const Color& color);

    /// Adds a straight line.
    void line(Vec2 from, Vec2 to, float width, const Color& color);

private:
    struct Vertex {
        Vec3 position;
        Vec2 uv;
        Color color{};
    };

    static constexpr std::size_t kMostVertices = std::size_t{6} * 4096;

    void use(GLuint texture, FieldEdge edge);
    void add_corners(const Corners& corners, const Rect& uv, const Color& color);
    void flush();

    const Textures& textures_;
    GLuint program_;
    GLuint field_program_;
    GLuint array_;
    GLuint buffer_;
    GLuint texture_ = 0;
    FieldEdge edge_;
    std::size_t first_free_ = 0;
    FixedList<Vertex, kMostVertices> vertices_;
};

}  // namespace demo
