#include "kiln/texture.h"

#include <algorithm>
#include <bit>

#include "bounds.h"

namespace kiln {
namespace {

bool has_sound_shape(const layout::TextureHeader& header) {
    const std::uint32_t longest = std::max(header.width, header.height);
    const auto full_chain = static_cast<std::uint32_t>(std::bit_width(longest));
    return std::min(header.width, header.height) > 0 && longest <= kMaxTextureSide &&
           header.mips.count > 0 && header.mips.count <= full_chain;
}

bool is_known(TextureUsage usage) {
    return usage >= TextureUsage::kColor && usage <= TextureUsage::kNormal;
}

}  // namespace

std::size_t mip_size(PixelFormat format, std::uint32_t width, std::uint32_t height) {
    const std::size_t blocks = std::size_t{(width + 3) / 4} * ((height + 3) / 4);
    switch (format) {
        case PixelFormat::kRgba8: return std::size_t{width} * height * 4;
        case PixelFormat::kBc1:
        case PixelFormat::kBc4: return blocks * 8;
        case PixelFormat::kBc3:
        case PixelFormat::kBc5: return blocks * 16;
    }
    return 0;
}

Result<Texture> Texture::open(Bytes entry) {
    const auto header = read_header<layout::TextureHeader>(entry);
    if (!header) {
        return header.error();
    }
    if (!has_sound_shape(*header) || !all_fit(entry, header->mips)) {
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

Mip Texture::mip(std::size_t level) const {
    if (level >= mips_.size()) {
        return {};
    }
    return {mip_side(width(), level), mip_side(height(), level), view(bytes_, mips_[level])};
}

Texture placeholder_texture() {
    constexpr std::uint32_t kMagenta = 0xffff00ff;
    constexpr std::uint32_t kBlack = 0xff000000;
    struct Picture {
        layout::TextureHeader header;
        layout::Array<std::byte> mip;
        alignas(kAlignment) std::array<std::uint32_t, 4> pixels;
    };
    static constexpr Picture kEntry{
        {2, 2, PixelFormat::kRgba8, TextureUsage::kColor, {offsetof(Picture, mip), 1}},
        {offsetof(Picture, pixels), sizeof(Picture::pixels)},
        {kMagenta, kBlack, kBlack, kMagenta}};
    return *Texture::open(std::as_bytes(std::span(&kEntry, 1)));
}

}  // namespace kiln
