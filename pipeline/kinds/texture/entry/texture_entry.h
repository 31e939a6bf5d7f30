#pragma once

#include <string>
#include <vector>

#include "formats/image/image.h"
#include "formats/pack/pack_writer.h"
#include "kiln/layout/sprite.h"
#include "kiln/layout/texture.h"

namespace kiln::formats {

struct EncodedTexture {
    layout::TextureHeader header;  ///< But for its arrays.
    std::vector<Buffer> mips;
    std::vector<Pixel> palette;
};

/// Frees each level as it goes, since they may be large.
OwnedEntry texture_entry(std::string name, EncodedTexture texture);

OwnedEntry sprite_entry(std::string name, const std::vector<SpriteFrame>& frames);

}  // namespace kiln::formats
