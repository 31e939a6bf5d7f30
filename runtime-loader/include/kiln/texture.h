#pragma once

#include <cstdint>

#include "kiln/layout/texture.h"
#include "kiln/pack.h"

namespace kiln {

/// Returns the format's name as kiln.toml spells it, or "unknown". The text is static.
const char* describe(PixelFormat format);

/// One mipmap level of one layer: rows of pixels, or of blocks, from the top down. Its bytes lie in
/// the pack.
struct Mip {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Bytes bytes;
};

/// Returns the size in bytes of one layer's mip, or 0 for a format that this loader does not know.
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
    /// `kDamaged`, `kMisaligned`, or `kTooNew`, which an unknown pixel format or shape gives too.
    static Result<Texture> open(Bytes entry);

    /// Returns the width of mip 0, in pixels.
    std::uint32_t width() const { return header_.width; }

    /// Returns the height of mip 0, in pixels.
    std::uint32_t height() const { return header_.height; }

    /// Returns the width of the artist's image, at which a 2D game draws the texture. `width`
    /// differs if the build scaled the image. UVs from 0 to 1 cover the image either way.
    std::uint32_t source_width() const;

    /// Returns the height of the artist's image, as `source_width` does its width.
    std::uint32_t source_height() const;

    /// Returns whether this is a 2D texture, a cube map or an array.
    TextureShape shape() const { return header_.shape; }

    /// Returns the number of layers, which is 1 for a 2D texture and 6 for a cube map.
    std::size_t layer_count() const { return header_.layer_count; }

    /// Returns how the pixels are stored.
    PixelFormat format() const { return header_.format; }

    /// Returns whether the pixels are colors, data or normals.
    TextureUsage usage() const { return header_.usage; }

    /// Returns the number of mips.
    std::size_t mip_count() const { return header_.mips.count; }

    /// Returns the largest mip that has bytes. It is 0 unless kiln/small_mips.h gave the view.
    std::size_t first_mip() const { return first_mip_; }

    /// Returns whether the GPU should take the texture in the sRGB form of its format.
    bool is_srgb() const;

    /// Returns whether the texture tiles.
    bool wraps() const { return header_.wraps != 0; }

    /// Returns whether the colors are multiplied by alpha.
    bool is_premultiplied() const { return header_.is_premultiplied != 0; }

    /// Returns the alpha from which a cutout is drawn, or 0 if the texture is no cutout.
    float alpha_test() const { return header_.alpha_test; }

    /// Returns the `kPaletteSize` colors of a `kPalette8` texture, in the pack's memory. They are
    /// empty for the other formats.
    std::span<const PaletteColor> palette() const;

    /// Returns one layer's mip, where 0 is the largest. It is empty for a level or a layer that the
    /// texture lacks.
    Mip mip(std::size_t level, std::size_t layer = 0) const;

    /// Returns one level of all layers, which follow one another without gaps in the pack's memory.
    /// It is empty for a level that the texture lacks.
    Bytes level_bytes(std::size_t level) const;

    /// Returns whether a cube map's mips are prefiltered for GGX. The level to sample is then the
    /// material's roughness times `mip_count() - 1`.
    bool is_prefiltered() const { return header_.is_prefiltered != 0; }

    /// Returns the `kHarmonicCount` spherical harmonics of a cube map's diffuse light in the pack's
    /// memory, or none if no rule asked for them. They are linear colors, and are scaled so that a
    /// shader only sums them, each times its term of the unit normal:
    /// 1, y, z, x, xy, yz, 3z² - 1, xz and x² - y².
    std::span<const Vec3> harmonics() const;

    /// Returns that sum, which is the linear color of a white, matte surface with this unit normal.
    /// It is never negative, and is black for a texture without harmonics.
    Vec3 diffuse_light(Vec3 normal) const;

private:
    friend class TextureEnd;

    /// Checks an entry's structure, given only its `end`, which starts `skipped` bytes into it.
    static Result<Texture> open_end(const layout::TextureHeader& header, Bytes end,
                                    std::uint32_t skipped, std::size_t first_mip);

    /// Returns an array with its offset in `bytes_`. One that was skipped does not fit there.
    template <class T>
    layout::Array<T> moved(layout::Array<T> array) const {
        const bool is_absent = array.count == 0 && array.offset < skipped_;
        return {is_absent ? 0 : array.offset - skipped_, array.count};
    }

    layout::Array<std::byte> level_array(std::size_t level) const;
    bool has_valid_arrays() const;

    Bytes bytes_;
    layout::TextureHeader header_;
    std::uint32_t skipped_ = 0;
    std::uint32_t first_mip_ = 0;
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
