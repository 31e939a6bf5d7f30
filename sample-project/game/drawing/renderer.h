#pragma once

#include "drawing/cave.h"
#include "drawing/gallery.h"
#include "drawing/ground.h"
#include "drawing/models.h"
#include "drawing/sky.h"
#include "drawing/text.h"
#include "drawing/view_cache.h"
#include "kiln/sprite.h"
#include "simulation/game.h"

namespace demo {

/// Holds all that the scenes are drawn with. It needs an OpenGL context, and is too large for the
/// stack.
class Renderer {
public:
    Renderer();

    /// Uploads the content to the GPU, and gives the viewer its packs. Call it again after each hot
    /// reload.
    void load(const Content& content, const kiln::PackSet& viewed);

    /// Gives the next frames this size.
    void resize(FrameSize size);

    /// Draws a frame, and leaves it bound as the read framebuffer, in sRGB.
    void draw(const Game& game, const Content& content, const kiln::Argument& player);

    /// Runs `draw_lit` once for each pass.
    template <class Draw>
    void draw_in_daylight(const Camera& camera, const Draw& draw_lit) {
        daylight.begin_shadows(camera);
        draw_lit();
        daylight.begin_colors(canvas_, size_);
        draw_lit();
    }

    Textures textures;
    Daylight daylight;
    Ground ground;
    Cave cave;
    Sky sky;
    Models models;
    Gallery gallery;
    Quads quads{textures};
    ViewCache<kiln::Scene> scenes;
    ViewCache<kiln::Clip> clips;
    ViewCache<kiln::Sprite> sprites;
    Text text{quads, textures, sprites};

private:
    GLuint canvas_;  ///< It is multisampled.
    GLuint resolved_;
    FrameSize size_;
    std::optional<std::size_t> language_;
};

}  // namespace demo
