#pragma once

#include <string>
#include <vector>

#include "formats/pack/pack_writer.h"
#include "kiln/layout/texture.h"

namespace kiln::formats {

struct EncodedTexture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    PixelFormat format = PixelFormat::kRgba8;
    TextureUsage usage = TextureUsage::kColor;
    std::vector<Buffer> mips;
};

OwnedEntry texture_entry(std::string name, const EncodedTexture& texture);

}  // namespace kiln::formats
