#pragma once

#include "drawing/gl.h"
#include "kiln/pack_set.h"
#include "simulation/fixed_list.h"

namespace demo {

/// Every packed texture, on the graphics card.
class Textures {
public:
    Textures();

    /// Uploads those that are new, or have changed.
    void load(const kiln::PackSet& packs);

    /// The placeholder for one that is missing.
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
