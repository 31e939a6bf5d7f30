// The KTX File Format Specification 2.0, and the Khronos Data Format Specification's basic
// descriptor block.
#include "formats/ktx2/ktx2.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>

namespace kiln::formats {
namespace {

using enum PixelFormat;

constexpr std::uint8_t kAlphaChannel = 15;
constexpr std::uint8_t kIsLinear = 0x10;
constexpr std::uint8_t kIsSignedFloat = 0xc0;

struct Header {
    std::array<unsigned char, 12> magic{0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, 13, 10, 26, 10};
    std::uint32_t vulkan_format = 0;
    std::uint32_t type_size = 1;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t depth = 0;
    std::uint32_t layer_count = 0;
    std::uint32_t face_count = 1;
    std::uint32_t level_count = 0;
    std::uint32_t supercompression = 0;
    std::uint32_t descriptor_offset = 0;
    std::uint32_t descriptor_size = 0;
    std::array<std::uint32_t, 6> other_sections{};
};
static_assert(sizeof(Header) == 80);

struct Level {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t uncompressed_size = 0;
};

struct Descriptor {
    std::uint32_t total_size = 0;
    std::uint32_t vendor_and_type = 0;
    std::uint16_t version = 2;
    std::uint16_t block_size = 0;
    std::uint8_t model = 0;
    std::uint8_t primaries = 1;  // Those of BT.709 and sRGB.
    std::uint8_t transfer = 0;   // 1 is linear, and 2 sRGB.
    std::uint8_t is_premultiplied = 0;
    std::array<std::uint8_t, 4> sides_less_one{};
    std::array<std::uint8_t, 8> plane_bytes{};
};

struct Sample {
    std::uint16_t first_bit = 0;
    std::uint8_t bits_less_one = 0;
    std::uint8_t channel = 0;
    std::uint32_t position = 0;
    std::uint32_t lower = 0;
    std::uint32_t upper = 0;
};

struct Facts {
    std::uint32_t linear;  ///< Vulkan's numbers. The second is 0 if there is no sRGB form.
    std::uint32_t srgb;
    std::uint8_t model;
    std::vector<std::uint8_t> channels;
};

const std::map<PixelFormat, Facts> kFacts{{kRgba8, {37, 43, 1, {0, 1, 2, kAlphaChannel}}},
                                          {kRgba16f, {97, 0, 1, {0, 1, 2, kAlphaChannel}}},
                                          {kBc1, {131, 132, 128, {0}}},
                                          {kBc3, {137, 138, 130, {kAlphaChannel, 0}}},
                                          {kBc4, {139, 0, 131, {0}}},
                                          {kBc5, {141, 0, 132, {0, 1}}},
                                          {kBc7, {145, 146, 134, {0}}},
                                          {kAstc4x4, {157, 158, 162, {0}}},
                                          {kAstc5x5, {161, 162, 162, {0}}},
                                          {kAstc6x6, {165, 166, 162, {0}}},
                                          {kAstc8x8, {171, 172, 162, {0}}},
                                          {kAstc10x10, {179, 180, 162, {0}}},
                                          {kAstc12x12, {183, 184, 162, {0}}}};

Sample make_sample(const Texture& texture, const Facts& facts, std::size_t index) {
    const std::size_t bits =
        std::size_t{block_shape(texture.format()).bytes} * 8 / facts.channels.size();
    Sample sample{.first_bit = static_cast<std::uint16_t>(index * bits),
                  .bits_less_one = static_cast<std::uint8_t>(bits - 1),
                  .channel = facts.channels[index],
                  .upper = texture.format() == kRgba8 ? 255 : ~0U};
    if (texture.format() == kRgba16f) {
        sample.channel |= kIsSignedFloat;
        sample.lower = std::bit_cast<std::uint32_t>(-1.0F);
        sample.upper = std::bit_cast<std::uint32_t>(1.0F);
    } else if (texture.is_srgb() && sample.channel == kAlphaChannel) {
        sample.channel |= kIsLinear;
    }
    return sample;
}

Buffer describe_format(const Texture& texture, const Facts& facts) {
    const BlockShape shape = block_shape(texture.format());
    const std::size_t size = sizeof(Descriptor) + facts.channels.size() * sizeof(Sample);
    const auto side = static_cast<std::uint8_t>(shape.side - 1);
    Buffer bytes;
    append_value(
        bytes, Descriptor{.total_size = static_cast<std::uint32_t>(size),
                          .block_size = static_cast<std::uint16_t>(size - 4),
                          .model = facts.model,
                          .transfer = static_cast<std::uint8_t>(texture.is_srgb() ? 2 : 1),
                          .is_premultiplied = static_cast<std::uint8_t>(texture.is_premultiplied()),
                          .sides_less_one = {side, side},
                          .plane_bytes = {static_cast<std::uint8_t>(shape.bytes)}});
    for (std::size_t index = 0; index < facts.channels.size(); ++index) {
        append_value(bytes, make_sample(texture, facts, index));
    }
    return bytes;
}

}  // namespace

Buffer write_ktx2(const Texture& texture) {
    const Facts& facts = kFacts.at(texture.format());
    const Buffer descriptor = describe_format(texture, facts);
    std::vector<Level> levels(texture.mip_count());
    const std::size_t index_size = levels.size() * sizeof(Level);
    Buffer file;
    append_value(
        file, Header{.vulkan_format = texture.is_srgb() ? facts.srgb : facts.linear,
                     .type_size = texture.format() == kRgba16f ? 2U : 1U,
                     .width = texture.width(),
                     .height = texture.height(),
                     .level_count = static_cast<std::uint32_t>(levels.size()),
                     .descriptor_offset = static_cast<std::uint32_t>(sizeof(Header) + index_size),
                     .descriptor_size = static_cast<std::uint32_t>(descriptor.size())});
    file.resize(file.size() + index_size);
    append(file, descriptor);

    // The smallest comes first, each at a multiple of its block's size.
    const std::size_t alignment = block_shape(texture.format()).bytes;
    for (std::size_t level = levels.size(); level-- > 0;) {
        const Bytes bytes = texture.mip(level).bytes;
        file.resize((file.size() + alignment - 1) / alignment * alignment);
        levels[level] = {file.size(), bytes.size(), bytes.size()};
        append(file, bytes);
    }
    std::memcpy(&file[sizeof(Header)], levels.data(), index_size);
    return file;
}

}  // namespace kiln::formats
