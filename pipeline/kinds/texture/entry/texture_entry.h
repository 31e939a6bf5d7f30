#pragma once

#include <string>
#include <vector>

#include "formats/image/image.h"
#include "formats/pack/pack_writer.h"
#include "kiln/layout/sprite.h"
#include "kiln/layout/texture.h"

namespace kiln::pipeline {

struct EncodedTexture {
    layout::TextureHeader header;  ///< `texture_entry` fills in its arrays.
    std::vector<Buffer> mips;      ///< Each holds all layers in turn.
    std::vector<formats::Pixel> palette;
    std::vector<Vec3> harmonics;
};

/// Returns the pack entry of a texture. It frees each mip once that is copied, since mips may be
/// large.
formats::OwnedEntry texture_entry(std::string name, EncodedTexture texture);

/// Returns the pack entry of a sprite.
formats::OwnedEntry sprite_entry(std::string name, const std::vector<SpriteFrame>& frames);

}  // namespace kiln::pipeline
