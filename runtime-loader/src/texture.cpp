#include "kiln/texture.h"

#include <algorithm>
#include <bit>

#include "kiln/layout/header.h"

namespace kiln {
namespace {

bool has_valid_shape(const layout::TextureHeader& header) {
    const std::uint32_t longest = std::max(header.width, header.height);
    const auto full_chain = static_cast<std::uint32_t>(std::bit_width(longest));
    return std::min(header.width, header.height) > 0 && longest <= kMaxTextureSide &&
           header.mips.count > 0 && header.mips.count <= full_chain;
}

bool is_known(TextureUsage usage) {
    return usage >= TextureUsage::kColor && usage <= TextureUsage::kNormal;
}

struct FormatFacts {
    const char* name;
    BlockShape shape;
};

FormatFacts facts_of(PixelFormat format) {
    switch (format) {
        case PixelFormat::kRgba8: return {"rgba8", {1, 4}};
        case PixelFormat::kBc1: return {"bc1", {4, 8}};
        case PixelFormat::kBc3: return {"bc3", {4, 16}};
        case PixelFormat::kBc4: return {"bc4", {4, 8}};
        case PixelFormat::kBc5: return {"bc5", {4, 16}};
        case PixelFormat::kBc7: return {"bc7", {4, 16}};
        case PixelFormat::kRgba16f: return {"rgba16f", {1, 8}};
        case PixelFormat::kPalette8: return {"palette8", {1, 1}};
        case PixelFormat::kAstc4x4: return {"astc4x4", {4, 16}};
        case PixelFormat::kAstc5x5: return {"astc5x5", {5, 16}};
        case PixelFormat::kAstc6x6: return {"astc6x6", {6, 16}};
        case PixelFormat::kAstc8x8: return {"astc8x8", {8, 16}};
        case PixelFormat::kAstc10x10: return {"astc10x10", {10, 16}};
        case PixelFormat::kAstc12x12: return {"astc12x12", {12, 16}};
    }
    return {"unknown", {}};
}

}  // namespace

const char* describe(PixelFormat format) { return facts_of(format).name; }
BlockShape block_shape(PixelFormat format) { return facts_of(format).shape; }

std::size_t mip_size(PixelFormat format, std::uint32_t width, std::uint32_t height) {
    const auto [side, bytes] = block_shape(format);
    return std::size_t{(width + side - 1) / side} * ((height + side - 1) / side) * bytes;
}

Result<Texture> Texture::open(Bytes entry) {
    const auto header = layout::read_header<layout::TextureHeader>(entry);
    if (!header) {
        return header.error();
    }
    if (!has_valid_shape(*header) || !all_fit(entry, header->mips, header->palette) ||
        header->palette.count != (header->format == PixelFormat::kPalette8 ? kPaletteSize : 0)) {
        return Error::kDamaged;
    }
    if (mip_size(header->format, 1, 1) == 0 || !is_known(header->usage)) {
        return Error::kTooNew;
    }
    Texture texture;
    texture.bytes_ = entry;
    texture.header_ = *header;
    texture.mips_ = view(entry, header->mips);
    for (std::size_t level = 0; level < texture.mip_count(); ++level) {
        const Mip mip = texture.mip(level);
        if (mip.bytes.size() != mip_size(header->format, mip.width, mip.height)) {
            return Error::kDamaged;
        }
    }
    return texture;
}

bool Texture::is_srgb() const {
    return usage() == TextureUsage::kColor && format() != PixelFormat::kRgba16f &&
           format() != PixelFormat::kBc4 && format() != PixelFormat::kBc5;
}

std::span<const PaletteColor> Texture::palette() const { return view(bytes_, header_.palette); }

Mip Texture::mip(std::size_t level) const {
    if (level >= mips_.size()) {
        return {};
    }
    return {mip_side(width(), level), mip_side(height(), level), view(bytes_, mips_[level])};
}

Texture placeholder_texture() {
    constexpr std::uint32_t kMagenta = 0xffff00ff;
    constexpr std::uint32_t kBlack = 0xff000000;
    struct Placeholder {
        layout::TextureHeader header;
        layout::Array<std::byte> mip;
        alignas(kAlignment) std::array<std::uint32_t, 4> pixels;
    };
    static constexpr Placeholder kEntry{
        {2, 2, PixelFormat::kRgba8, TextureUsage::kColor, {offsetof(Placeholder, mip), 1}},
        {offsetof(Placeholder, pixels), sizeof(Placeholder::pixels)},
        {kMagenta, kBlack, kBlack, kMagenta}};
    return *Texture::open(std::as_bytes(std::span(&kEntry, 1)));
}

}  // namespace kiln
