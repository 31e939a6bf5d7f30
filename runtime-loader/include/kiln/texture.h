#pragma once

#include <cstdint>

#include "kiln/layout/texture.h"
#include "kiln/pack.h"

namespace kiln {

/// The format's name, as kiln.toml spells it.
const char* describe(PixelFormat format);

/// One level: rows of pixels, or of blocks, from the top down.
struct Mip {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Bytes bytes;
};

/// The size in bytes of one level, or 0 for a format that this loader does not know.
std::size_t mip_size(PixelFormat format, std::uint32_t width, std::uint32_t height);

/// A side at a mip level. It rounds down, as graphics cards expect.
constexpr std::uint32_t mip_side(std::uint32_t side, std::size_t level) {
    return (side >> level) > 0 ? side >> level : 1;
}

class Texture {
public:
    static constexpr Kind kKind = Kind::kTexture;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Texture> open(Bytes entry);

    std::uint32_t width() const { return header_.width; }
    std::uint32_t height() const { return header_.height; }
    PixelFormat format() const { return header_.format; }
    TextureUsage usage() const { return header_.usage; }
    std::size_t mip_count() const { return mips_.size(); }

    /// Whether to give it to the graphics card in its format's sRGB form.
    bool is_srgb() const;

    /// What its rule said. Without `alpha_test` that is 0.
    bool wraps() const { return header_.wraps != 0; }
    bool is_premultiplied() const { return header_.is_premultiplied != 0; }
    float alpha_test() const { return header_.alpha_test; }

    /// For `kPalette8`, `kPaletteSize` colours. Empty for the other formats.
    std::span<const PaletteColor> palette() const;

    /// Empty for a level that the texture lacks.
    Mip mip(std::size_t level) const;

private:
    Bytes bytes_;
    layout::TextureHeader header_;
    std::span<const layout::Array<std::byte>> mips_;
};

/// Magenta and black squares.
Texture placeholder_texture();

/// For drawing: a texture that is missing or damaged shows as the placeholder.
template <class Packs>
Texture texture_or_placeholder(const Packs& packs, TextureId id) {
    const Result<Texture> texture = packs.get(id);
    return texture ? *texture : placeholder_texture();
}

}  // namespace kiln
