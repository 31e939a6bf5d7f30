#include "formats/stored_texture/stored_texture.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

constexpr std::uint64_t kLargestStoredMip = 4ULL << 30;

BlockShape stored_shape(const PixelStorage& storage) {
    if (const auto* format = std::get_if<PixelFormat>(&storage)) {
        return block_shape(*format);
    }
    if (const auto* layout = std::get_if<PixelLayout>(&storage)) {
        return {1, layout->size};
    }
    return {4, storage == PixelStorage(ForeignFormat::kBc4Signed) ? 8U : 16U};
}

std::size_t stored_color_count(const PixelStorage& storage) {
    if (const auto* layout = std::get_if<PixelLayout>(&storage)) {
        return std::ranges::count_if(std::span(layout->fields).first(3), &BitField::count);
    }
    if (storage == PixelStorage(PixelFormat::kBc4) ||
        storage == PixelStorage(ForeignFormat::kBc4Signed)) {
        return 1;
    }
    return storage == PixelStorage(PixelFormat::kBc5) ||
                   storage == PixelStorage(ForeignFormat::kBc5Signed)
               ? 2
               : 3;
}

/// Returns the swizzle that spells out what a GPU gives for the format's missing channels.
Swizzle natural_swizzle(PixelFormat format) {
    switch (format) {
        case PixelFormat::kBc1:
        case PixelFormat::kBc6h: return {'r', 'g', 'b', '1'};
        case PixelFormat::kBc4: return {'r', '0', '0', '1'};
        case PixelFormat::kBc5: return {'r', 'g', '0', '1'};
        default: return kNoSwizzle;
    }
}

/// In a BC1 block whose first color is not the larger, the index 3 is transparent.
bool has_clear_pixels(Bytes blocks) {
    for (ByteReader reader(blocks); reader.remaining() > 0;) {
        const std::uint32_t first = reader.little_endian(2);
        const std::uint32_t second = reader.little_endian(2);
        const std::uint32_t indices = reader.little_endian(4);
        if (first <= second && (indices & indices >> 1 & 0x55555555) != 0) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::size_t StoredTexture::image_size(std::size_t level) const {
    const BlockShape shape = stored_shape(storage);
    const auto blocks = [&](std::uint32_t side) {
        return std::size_t{(mip_side(side, level) + shape.side - 1) / shape.side};
    };
    return blocks(width) * blocks(height) * shape.bytes;
}

Bytes StoredTexture::image(std::size_t level, std::size_t index) const {
    return Bytes(mips.at(level)).subspan(index * image_size(level), image_size(level));
}

bool StoredTexture::holds_floats() const {
    if (const auto* layout = std::get_if<PixelLayout>(&storage)) {
        return layout->type == NumberType::kFloat || layout->type == NumberType::kSharedExponent;
    }
    const auto* packed = std::get_if<PixelFormat>(&storage);
    return packed != nullptr ? is_hdr(*packed)
                             : storage == PixelStorage(ForeignFormat::kBc6hSigned);
}

int StoredTexture::color_count() const {
    const std::string_view stored = std::string_view("rgb").substr(0, stored_color_count(storage));
    return static_cast<int>(std::count_if(swizzle.begin(), swizzle.begin() + 3, [&](char source) {
        return source == 'a' || stored.find(source) != std::string_view::npos;
    }));
}

void check_stored_sizes(const StoredTexture& texture) {
    check_image_size(texture.width, texture.height);
    if (texture.is_cube && texture.width != texture.height) {
        throw_damaged("the faces of its cube map are not square");
    }
    if (std::cmp_greater(texture.mip_count,
                         std::bit_width(std::max(texture.width, texture.height)))) {
        throw_damaged("it has more mips than its size allows");
    }
    if (texture.image_count() > kMaxTextureLayers) {
        throw FormatError(
            fmt::format("it has {} layers, and a texture can have at most {}; split it",
                        texture.image_count(), kMaxTextureLayers));
    }
    if (texture.image_count() * texture.image_size(0) > kLargestStoredMip) {
        throw FormatError("its largest mip takes more than 4 GB; scale it down");
    }
}

std::optional<PixelFormat> packable_format(const StoredTexture& texture) {
    const auto* format = std::get_if<PixelFormat>(&texture.storage);
    if (format == nullptr || texture.orientation != Orientation::kUpright) {
        return std::nullopt;
    }
    const bool is_sampled_alike =
        texture.swizzle == kNoSwizzle || texture.swizzle == natural_swizzle(*format);
    // A pack's BC1 is opaque, whichever form of it a game asks the GPU for.
    const bool has_holes =
        *format == PixelFormat::kBc1 && std::ranges::any_of(texture.mips, has_clear_pixels);
    return is_sampled_alike && !has_holes ? std::optional(*format) : std::nullopt;
}

}  // namespace kiln::formats
