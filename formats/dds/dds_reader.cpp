#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <string_view>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/bytes/read_struct.h"
#include "formats/dds/dds.h"
#include "formats/dds/headers.h"
#include "formats/stored_texture/format_numbers.h"

namespace kiln::formats {
namespace {

using namespace std::string_view_literals;

std::string_view name_of(const dds::FourCc& code) { return {code.data(), code.size()}; }

[[noreturn]] void throw_unusual_dds(std::string_view format) {
    throw FormatError(
        fmt::format("this DDS holds {}; save it as BC1 to BC7, as RGBA, or as PNG", format));
}

NumberedFormat dxgi_format(std::uint32_t number) {
    const std::optional<NumberedFormat> format = format_of_number(number, Numbering::kDxgi);
    if (!format) {
        throw_unusual_dds(fmt::format("the DXGI format {}", number));
    }
    return *format;
}

void read_four_cc(const dds::Header& header, StoredTexture& texture) {
    // The last ones are the numbers that Direct3D 9 gives its formats of 16 and 32 bits a channel.
    static const std::map<std::string_view, std::uint32_t> kDxgiNumbers{
        {"DXT1", 71},         {"DXT2", 74},         {"DXT3", 74},         {"DXT4", 77},
        {"DXT5", 77},         {"RXGB", 77},         {"ATI1", 80},         {"BC4U", 80},
        {"BC4S", 81},         {"ATI2", 83},         {"BC5U", 83},         {"BC5S", 84},
        {"\x24\0\0\0"sv, 11}, {"\x6e\0\0\0"sv, 13}, {"\x6f\0\0\0"sv, 54}, {"\x70\0\0\0"sv, 34},
        {"\x71\0\0\0"sv, 10}, {"\x72\0\0\0"sv, 41}, {"\x73\0\0\0"sv, 16}, {"\x74\0\0\0"sv, 2}};
    const std::string_view name = name_of(header.format);
    if (!kDxgiNumbers.contains(name)) {
        const bool is_text =
            std::ranges::all_of(name, [](char it) { return it >= ' ' && it <= '~'; });
        throw_unusual_dds(is_text ? fmt::format("the format {}", name)
                                  : "a format of an unusual kind");
    }
    texture.storage = dxgi_format(kDxgiNumbers.at(name)).storage;
    texture.is_premultiplied |= name == "DXT2" || name == "DXT4";
    // These two keep a normal's X in the alpha, which has more bits.
    if (name == "RXGB") {
        texture.swizzle = {'a', 'g', 'b', '1'};
    } else if (name == "DXT5" && (header.format_flags & dds::kIsNormalMap) != 0) {
        texture.swizzle = {'a', 'g', '0', '1'};
    }
}

void read_masks(const dds::Header& header, StoredTexture& texture) {
    const auto has = [&](std::uint32_t flags) { return (header.format_flags & flags) != 0; };
    if (!has(dds::kIsRgb | dds::kIsLuminance | dds::kIsAlphaOnly | dds::kIsSigned)) {
        throw_unusual_dds("a palette or YUV");
    }
    if (header.pixel_bits == 0 || header.pixel_bits > 32 || header.pixel_bits % 8 != 0) {
        throw_unusual_dds(fmt::format("pixels of {} bits", header.pixel_bits));
    }
    std::array<std::uint32_t, 4> masks = header.masks;
    if (has(dds::kIsLuminance)) {
        // Programs disagree on the masks of gray, and some are wider than the pixel.
        const std::uint32_t gray_bits = header.pixel_bits / (has(dds::kHasAlpha) ? 2 : 1);
        const auto gray = static_cast<std::uint32_t>((1ULL << gray_bits) - 1);
        masks = {gray, 0, 0, has(dds::kHasAlpha) ? gray << gray_bits : 0};
    } else if (!has(dds::kHasAlpha | dds::kIsAlphaOnly | dds::kIsSigned)) {
        masks[3] = 0;
    }
    PixelLayout layout = layout_of_masks(header.pixel_bits, masks);
    layout.type = has(dds::kIsSigned) ? NumberType::kSigned : NumberType::kUnsigned;
    const bool is_rgba8 = layout == layout_of_masks(32, {0xff, 0xff00, 0xff0000, 0xff000000});
    texture.storage = is_rgba8 ? PixelStorage(PixelFormat::kRgba8) : layout;
}

[[noreturn]] void throw_dds_volume() {
    throw FormatError(
        "this DDS holds a volume, which Kiln does not pack; save its slices as an array");
}

void read_dx10(const dds::Dx10Header& header, StoredTexture& texture) {
    const NumberedFormat format = dxgi_format(header.dxgi_format);
    texture.storage = format.storage;
    texture.is_srgb = format.is_srgb;
    texture.is_cube |= (header.flags & dds::kDx10IsCube) != 0;
    texture.layer_count = std::max(header.array_size, 1U);
    texture.is_array = texture.layer_count > 1;
    texture.is_premultiplied = (header.alpha_mode & 7) == dds::kPremultipliedAlpha;
}

void check_kind(const dds::Header& header) {
    const bool is_dx10 = header.format == dds::kDx10;
    if (header.depth > 1 && (header.shape_caps & dds::kIsVolume) != 0) {
        throw_dds_volume();
    }
    const std::uint32_t faces = header.shape_caps & dds::kHasAllFaces;
    if (!is_dx10 && (header.shape_caps & dds::kIsCube) != 0 && faces != dds::kHasAllFaces) {
        throw FormatError("this DDS holds only some faces of a cube map; save it with all six");
    }
    // GIMP notes here that the channels are not red, green, blue and alpha.
    const std::string_view note = name_of(header.reserved[3]);
    if (name_of(header.reserved[0]) == "GIMP" && (note.starts_with("YCG") || note == "AEXP")) {
        throw_unusual_dds("YCoCg or an alpha exponent");
    }
}

/// The rows of one image. Blocks are never padded, so all of them count as one row.
struct Rows {
    std::size_t count = 0;
    std::size_t size = 0;
    std::size_t stride = 0;
};

Rows rows_of(const StoredTexture& texture, std::size_t level, std::size_t alignment) {
    const std::size_t count = alignment > 1 ? mip_side(texture.height, level) : 1;
    const std::size_t size = texture.image_size(level) / count;
    return {count, size, (size + alignment - 1) / alignment * alignment};
}

std::size_t size_of_all(const StoredTexture& texture, std::size_t alignment) {
    std::size_t size = 0;
    for (std::size_t level = 0; level < texture.mip_count; ++level) {
        const Rows rows = rows_of(texture, level, alignment);
        size += rows.count * rows.stride;
    }
    return size * texture.image_count();
}

StoredTexture read_headers(ByteReader& reader) {
    const auto header = read_struct<dds::Header>(reader);
    check_kind(header);
    StoredTexture texture{.width = header.width,
                          .height = header.height,
                          .mip_count = std::max(header.mip_count, 1U),
                          .is_cube = (header.shape_caps & dds::kIsCube) != 0,
                          .is_premultiplied = (header.format_flags & dds::kIsPremultiplied) != 0};
    if ((header.format_flags & dds::kIsSrgb) != 0) {
        texture.is_srgb = true;
    }
    if ((header.format_flags & dds::kIsFourCc) == 0) {
        read_masks(header, texture);
    } else if (header.format != dds::kDx10) {
        read_four_cc(header, texture);
    } else {
        const auto dx10 = read_struct<dds::Dx10Header>(reader);
        if (dx10.dimension > dds::kTwoDimensions && header.depth > 1) {
            throw_dds_volume();
        }
        read_dx10(dx10, texture);
    }
    if (texture.image_count() == 1) {  // Some programs count mips past the one of a single pixel.
        texture.mip_count = std::min<std::uint32_t>(texture.mip_count,
                                                    std::bit_width(texture.width | texture.height));
    }
    check_stored_sizes(texture);
    if (reader.remaining() < size_of_all(texture, 1)) {
        throw_cut_short();
    }
    return texture;
}

}  // namespace

StoredTexture describe_dds(Bytes file) {
    ByteReader reader(file);
    return read_headers(reader);
}

StoredTexture read_dds(Bytes file) {
    ByteReader reader(file);
    StoredTexture texture = read_headers(reader);
    // Older programs pad each row of pixels to a multiple of 4 bytes, which only the file's size
    // shows.
    const bool is_padded = std::holds_alternative<PixelLayout>(texture.storage) &&
                           reader.remaining() == size_of_all(texture, 4);
    texture.mips.resize(texture.mip_count);
    for (std::size_t level = 0; level < texture.mip_count; ++level) {
        texture.mips[level].reserve(texture.image_count() * texture.image_size(level));
    }
    for (std::size_t image = 0; image < texture.image_count(); ++image) {
        for (std::size_t level = 0; level < texture.mip_count; ++level) {
            const Rows rows = rows_of(texture, level, is_padded ? 4 : 1);
            for (std::size_t row = 0; row < rows.count; ++row) {
                append(texture.mips[level], reader.take(rows.stride).first(rows.size));
            }
        }
    }
    texture.format = packable_format(texture);
    return texture;
}

}  // namespace kiln::formats
