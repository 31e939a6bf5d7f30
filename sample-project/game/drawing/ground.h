#pragma once

#include "drawing/daylight.h"
#include "drawing/textures.h"
#include "kiln/terrain_mesh.h"

namespace demo {

/// Draws a terrain, with water wherever it is below 0.
class Ground {
public:
    Ground();

    /// Uploads the terrain's chunks. The terrain's pack must stay open while it is drawn.
    void load(const kiln::Terrain& terrain);

    /// Draws the terrain for the daylight's current pass. `seconds` animates the water.
    void draw(const Camera& camera, const Daylight& daylight, const Textures& textures,
              float seconds);

private:
    static constexpr std::size_t kMostChunks = 256;

    void set_clearings() const;

    kiln::Terrain terrain_;
    GLuint program_;
    GLuint array_;
    GLuint vertices_;
};

}  // namespace demo
