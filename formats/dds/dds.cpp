// DDS_HEADER, DDS_PIXELFORMAT and DDS_HEADER_DXT10, from Microsoft's DDS reference.
#include "formats/dds/dds.h"

#include <array>

namespace kiln::formats {
namespace {

using FourCc = std::array<char, 4>;

constexpr std::uint32_t kHasRequiredFields = 0x1007;
constexpr std::uint32_t kHasPitch = 0x8;
constexpr std::uint32_t kHasMipCount = 0x20000;
constexpr std::uint32_t kHasLinearSize = 0x80000;
constexpr std::uint32_t kIsFourCc = 0x4;
constexpr std::uint32_t kIsTexture = 0x1000;
constexpr std::uint32_t kIsMipChain = 0x400008;

struct Header {
    FourCc magic{'D', 'D', 'S', ' '};
    std::uint32_t size = 124;
    std::uint32_t flags = kHasRequiredFields | kHasMipCount;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_linear_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t mip_count = 0;
    std::array<std::uint32_t, 11> reserved{};
    std::uint32_t format_size = 32;
    std::uint32_t format_flags = kIsFourCc;
    FourCc format{'D', 'X', '1', '0'};
    std::array<std::uint32_t, 5> bit_masks{};
    std::uint32_t caps = kIsTexture;
    std::array<std::uint32_t, 4> more_caps{};
};
static_assert(sizeof(Header) == 128);

struct Dx10Header {
    std::uint32_t dxgi_format = 0;
    std::uint32_t dimension = 3;  // A 2D texture.
    std::uint32_t flags = 0;
    std::uint32_t array_size = 1;
    std::uint32_t alpha_mode = 0;  // 1 is straight, and 2 premultiplied.
};

std::uint32_t dxgi_format(const Texture& texture) {
    const bool srgb = texture.is_srgb();
    switch (texture.format()) {
        case PixelFormat::kRgba8: return srgb ? 29 : 28;
        case PixelFormat::kRgba16f: return 10;
        case PixelFormat::kBc7: return srgb ? 99 : 98;
        case PixelFormat::kBc4: return 80;
        case PixelFormat::kBc5: return 83;
        default: return 0;
    }
}

}  // namespace

Buffer write_dds(const Texture& texture) {
    const bool compressed = block_shape(texture.format()).side > 1;
    const std::size_t top_size = texture.mip(0).bytes.size();
    Header header;
    header.width = texture.width();
    header.height = texture.height();
    header.mip_count = static_cast<std::uint32_t>(texture.mip_count());
    header.flags |= compressed ? kHasLinearSize : kHasPitch;
    header.pitch_or_linear_size =
        static_cast<std::uint32_t>(compressed ? top_size : top_size / header.height);
    header.caps |= header.mip_count > 1 ? kIsMipChain : 0;

    // More programs open BC1 and BC3 under their older names.
    const std::uint32_t dxgi = dxgi_format(texture);
    if (dxgi == 0) {
        header.format = {'D', 'X', 'T', texture.format() == PixelFormat::kBc1 ? '1' : '5'};
    }
    Buffer file;
    append_value(file, header);
    if (dxgi != 0) {
        append_value(file, Dx10Header{.dxgi_format = dxgi,
                                      .alpha_mode = texture.is_premultiplied() ? 2U : 1U});
    }
    for (std::size_t level = 0; level < texture.mip_count(); ++level) {
        append(file, texture.mip(level).bytes);
    }
    return file;
}

}  // namespace kiln::formats
