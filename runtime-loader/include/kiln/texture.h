#pragma once

#include <cstdint>

#include "kiln/layout/texture.h"
#include "kiln/pack.h"

namespace kiln {

/// Returns the format's name as kiln.toml spells it, or "unknown". The text is static.
const char* describe(PixelFormat format);

/// One mipmap level: rows of pixels, or of blocks, from the top down. Its bytes lie in the pack.
struct Mip {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Bytes bytes;
};

/// Returns the size in bytes of one mip, or 0 for a format that this loader does not know.
std::size_t mip_size(PixelFormat format, std::uint32_t width, std::uint32_t height);

/// Returns the length of a side at a mip level. It rounds down, as GPUs expect.
constexpr std::uint32_t mip_side(std::uint32_t side, std::size_t level) {
    return (side >> level) > 0 ? side >> level : 1;
}

/// A view of a texture, whose mips go to the GPU as they are. It points into the pack, which must
/// outlive it.
class Texture {
public:
    static constexpr Kind kKind = Kind::kTexture;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kMisaligned`, or `kTooNew`, which an unknown pixel format gives too.
    static Result<Texture> open(Bytes entry);

    /// Returns the width of mip 0, in pixels.
    std::uint32_t width() const { return header_.width; }

    /// Returns the height of mip 0, in pixels.
    std::uint32_t height() const { return header_.height; }

    /// Returns how the pixels are stored.
    PixelFormat format() const { return header_.format; }

    /// Returns whether the pixels are colors, data or normals.
    TextureUsage usage() const { return header_.usage; }

    /// Returns the number of mips.
    std::size_t mip_count() const { return mips_.size(); }

    /// Returns whether the GPU should take the texture in the sRGB form of its format.
    bool is_srgb() const;

    /// Returns whether the texture tiles.
    bool wraps() const { return header_.wraps != 0; }

    /// Returns whether the colors are multiplied by alpha.
    bool is_premultiplied() const { return header_.is_premultiplied != 0; }

    /// Returns the alpha from which a cutout is drawn, or 0 if its rule has no `alpha-test`.
    float alpha_test() const { return header_.alpha_test; }

    /// Returns the `kPaletteSize` colors of a `kPalette8` texture, in the pack's memory. They are
    /// empty for the other formats.
    std::span<const PaletteColor> palette() const;

    /// Returns a mip, where 0 is the largest. It is empty for a level that the texture lacks.
    Mip mip(std::size_t level) const;

private:
    Bytes bytes_;
    layout::TextureHeader header_;
    std::span<const layout::Array<std::byte>> mips_;
};

/// Returns a texture of magenta and black squares. Its pixels are static.
Texture placeholder_texture();

/// Opens a texture for drawing. If that fails for any reason, it returns the placeholder.
template <class Packs>
Texture texture_or_placeholder(const Packs& packs, TextureId id) {
    const Result<Texture> texture = packs.get(id);
    return texture ? *texture : placeholder_texture();
}

}  // namespace kiln
