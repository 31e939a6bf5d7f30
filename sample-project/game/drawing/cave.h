#pragma once

#include "drawing/gl.h"

namespace demo {

/// A first-person view of a grid whose walls are one cell high.
struct CaveEye {
    /// The pixels that a cell covers at the distance of one.
    static constexpr float kFocalLength = 800;

    Vec2 place;
    Vec2 heading;
    float height = 0.5F;
    float brightness = 1;  ///< That of the torch.

    /// Returns the torch's light at a distance.
    Color light_at(float distance) const;
};

/// Draws the floor and the ceiling, which are the same everywhere.
class Cave {
public:
    Cave();

    /// Draws both textures over the entire screen.
    void draw(const CaveEye& eye, GLuint floor, GLuint ceiling) const;

private:
    GLuint program_;
    GLuint array_;
};

}  // namespace demo
