#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "formats/bytes/read_struct.h"
#include "formats/bytes/take_until.h"
#include "formats/deflate/deflate.h"
#include "formats/ktx2/headers.h"
#include "formats/ktx2/ktx2.h"
#include "formats/stored_texture/format_numbers.h"

namespace kiln::formats {
namespace {

/// The values of `Header::supercompression`.
constexpr std::uint32_t kUncompressed = 0;
constexpr std::uint32_t kZstandard = 2;
constexpr std::uint32_t kZlib = 3;

/// Vulkan's number of the BC1 that has no alpha. Its sRGB form is the next.
constexpr std::uint32_t kOpaqueBc1 = 131;

/// Zstandard, the stronger of the two, needs 4 bytes for a block of 128 KB.
constexpr std::size_t kBestCompression = 32768;

/// These keys of the specification change no pixel. Nor does any key of a program's own.
constexpr std::array<std::string_view, 6> kKeysWithoutEffect{
    "KTXwriter",       "KTXwriterScParams",   "KTXglFormat",
    "KTXdxgiFormat__", "KTXmetalPixelFormat", "KTXastcDecodeMode"};

Bytes section_of(Bytes file, std::uint64_t offset, std::uint64_t size) {
    ByteReader reader(file);
    reader.skip(offset);
    return reader.take(size);
}

void check_supported(const ktx2::Header& header) {
    const std::uint32_t scheme = header.supercompression;
    if (header.vulkan_format == 0 ||
        (scheme != kUncompressed && scheme != kZstandard && scheme != kZlib)) {
        throw FormatError(
            "this KTX2 holds Basis Universal or another format that must be transcoded; use the "
            "image that it was made from, or convert it with `ktx transcode`");
    }
    if (header.depth > 1) {
        throw FormatError(
            "this KTX2 holds a volume, which Kiln does not pack; save its slices as an array");
    }
    if (header.face_count != 1 && header.face_count != kCubeFaces) {
        throw_damaged(fmt::format("it has {} faces", header.face_count));
    }
}

NumberedFormat vulkan_format(std::uint32_t number) {
    const std::optional<NumberedFormat> format = format_of_number(number, Numbering::kVulkan);
    if (!format) {
        const bool is_etc = number >= 147 && number <= 156;
        throw FormatError(
            fmt::format("this KTX2 holds {}; save it as BC1 to BC7, as ASTC with square blocks, as "
                        "RGBA, or as PNG",
                        is_etc ? "ETC2" : fmt::format("the Vulkan format {}", number)));
    }
    return *format;
}

/// The letters say which way the columns and the rows run: right or left, and down or up.
Orientation orientation_of(std::string_view letters) {
    const bool runs_left = letters.starts_with('l');
    if (letters.find('u') != std::string_view::npos) {
        return runs_left ? Orientation::kHalfTurned : Orientation::kUpsideDown;
    }
    return runs_left ? Orientation::kMirrored : Orientation::kUpright;
}

void read_key(std::string_view key, std::string_view value, StoredTexture& texture) {
    if (key == "KTXorientation") {
        texture.orientation = orientation_of(value);
    } else if (key == "KTXswizzle") {
        if (value.size() != 4 || value.find_first_not_of("rgba01") != std::string_view::npos) {
            throw_damaged("its swizzle is not valid");
        }
        std::ranges::copy(value, texture.swizzle.begin());
    } else if (key == "KTXcubemapIncomplete") {
        throw FormatError("this KTX2 holds only some faces of a cube map; save it with all six");
    } else if (key == "KTXanimData") {
        texture.left_out.emplace_back("its layers are an animation, whose timing is left out");
    } else if (key.starts_with("KTX") && std::ranges::count(kKeysWithoutEffect, key) == 0) {
        texture.left_out.push_back(
            fmt::format("Kiln does not know its key {:?}, and leaves it out", key.substr(0, 40)));
    }
}

void read_keys(Bytes keys, StoredTexture& texture) {
    for (ByteReader reader(keys); reader.remaining() >= 4;) {
        const std::size_t size = reader.little_endian(4);
        std::string_view pair = text_of(reader.take(size));
        const std::string_view key = take_until(pair, '\0');
        read_key(key, take_until(pair, '\0'), texture);
        reader.skip(std::min((4 - size % 4) % 4, reader.remaining()));
    }
}

Buffer inflate_level(Bytes stored, std::uint32_t scheme, std::size_t size) {
    if (scheme == kUncompressed && stored.size() == size) {
        return {stored.begin(), stored.end()};
    }
    if (scheme == kUncompressed || size / kBestCompression > stored.size()) {
        throw_damaged("a mip has the wrong size");
    }
    Buffer bytes(size);
    const bool is_valid =
        scheme == kZlib ? inflate_exactly(stored, bytes)
                        : ZSTD_decompress(bytes.data(), size, stored.data(), stored.size()) == size;
    if (!is_valid) {
        throw_damaged("a mip cannot be decompressed");
    }
    return bytes;
}

}  // namespace

StoredTexture describe_ktx2(Bytes file) {
    ByteReader reader(file);
    const auto header = read_struct<ktx2::Header>(reader);
    check_supported(header);
    const NumberedFormat format = vulkan_format(header.vulkan_format);
    ByteReader descriptor(section_of(file, header.descriptor_offset, header.descriptor_size));
    StoredTexture texture{
        .width = header.width,
        .height = std::max(header.height, 1U),
        .mip_count = std::max(header.level_count, 1U),
        .layer_count = std::max(header.layer_count, 1U),
        .is_cube = header.face_count == kCubeFaces,
        .is_array = header.layer_count > 0,
        .is_premultiplied = (read_struct<ktx2::Descriptor>(descriptor).flags & 1) != 0,
        .is_srgb = format.is_srgb,
        .storage = format.storage};
    check_stored_sizes(texture);
    read_keys(section_of(file, header.keys_offset, header.keys_size), texture);
    if (header.vulkan_format == kOpaqueBc1 || header.vulkan_format == kOpaqueBc1 + 1) {
        std::ranges::replace(texture.swizzle, 'a', '1');
    }
    return texture;
}

StoredTexture read_ktx2(Bytes file) {
    StoredTexture texture = describe_ktx2(file);
    ByteReader reader(file);
    const auto header = read_struct<ktx2::Header>(reader);
    for (std::size_t index = 0; index < texture.mip_count; ++index) {
        const auto level = read_struct<ktx2::Level>(reader);
        texture.mips.push_back(inflate_level(section_of(file, level.offset, level.size),
                                             header.supercompression,
                                             texture.image_count() * texture.image_size(index)));
    }
    texture.format = packable_format(texture);
    return texture;
}

}  // namespace kiln::formats
