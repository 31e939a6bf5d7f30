#include "formats/pack/texture_entry.h"

#include "formats/pack/entry_builder.h"
#include "kiln/texture.h"

namespace kiln::formats {

OwnedEntry texture_entry(std::string name, const EncodedTexture& texture) {
    std::size_t size = align_up(sizeof(layout::TextureHeader));
    for (const Buffer& mip : texture.mips) {
        size += align_up(mip.size()) + sizeof(layout::Array<std::byte>);
    }
    EntryBuilder builder(sizeof(layout::TextureHeader), size);
    std::vector<layout::Array<std::byte>> mips;
    for (const Buffer& mip : texture.mips) {
        mips.push_back(builder.add(mip, kAlignment));
    }
    const layout::TextureHeader header{texture.width, texture.height, texture.format, texture.usage,
                                       builder.add(mips)};
    return builder.finish<Texture>(std::move(name), header);
}

}  // namespace kiln::formats
