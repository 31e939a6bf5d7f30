#pragma once

#include "drawing/gl.h"
#include "kiln/pack_set.h"
#include "simulation/fixed_list.h"

namespace demo {

/// Keeps every packed texture on the GPU.
class Textures {
public:
    Textures();

    /// Uploads the textures that are new, or have changed.
    void load(const kiln::PackSet& packs);

    /// Returns the texture, or the placeholder if it is missing.
    GLuint operator[](kiln::TextureId id) const;

private:
    struct Loaded {
        kiln::TextureId id;
        std::uint64_t checksum = 0;
        GLuint texture = 0;
    };

    void load(const kiln::Entry& entry);

    FixedList<Loaded, 1024> loaded_;
    GLuint placeholder_;
};

}  // namespace demo
