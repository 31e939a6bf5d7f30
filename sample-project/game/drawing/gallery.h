#pragma once

#include <optional>
#include <string_view>

#include "drawing/textures.h"
#include "kiln/clip.h"
#include "kiln/scene.h"

namespace demo {

/// The assets that the viewer shows: the scenes, clips and textures of any project's packs. Only
/// those textures are on the GPU that the open asset needs.
class Gallery {
public:
    /// An asset with its views. Those that it does not need are empty.
    struct Exhibit {
        kiln::Entry entry;
        kiln::Scene scene;
        kiln::Clip clip;
        kiln::Texture texture;
    };

    Gallery();

    /// Lists the packs' assets by name, with the textures last.
    void load(const kiln::PackSet& packs);

    /// Returns the index of the first asset of this name, if there is one.
    std::optional<int> find(std::string_view name) const;

    /// Opens an asset, unless it is open already. The index wraps around.
    const Exhibit& open(int index);

    /// Returns the textures of the open asset.
    const Textures& textures() const { return textures_; }

    /// Draws one layer of the open asset, which is an array, around the middle of the screen.
    void draw_layer(std::size_t layer, Vec2 size) const;

private:
    void load_texture(kiln::TextureId id);

    kiln::PackSet packs_;
    FixedList<kiln::Entry, 1 << 15> entries_;
    std::optional<int> open_index_;
    Exhibit exhibit_;
    Textures textures_;
    GLuint layer_program_;
    GLuint array_;
};

}  // namespace demo
