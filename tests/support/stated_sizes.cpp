#include "tests/support/stated_sizes.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <vector>

#include "tests/support/little_words.h"
#include "tests/support/samples.h"

namespace kiln::testing {
namespace {

std::string zlib_stream(const std::string& plain) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
    std::string packed(plain.size() + 64, '\0');
    packed.resize(libdeflate_zlib_compress(compressor, plain.data(), plain.size(), packed.data(),
                                           packed.size()));
    libdeflate_free_compressor(compressor);
    return packed;
}

}  // namespace

std::string progressive_jpeg(std::uint16_t side) {
    const std::string size = from_bytes({side >> 8, side & 255});
    const std::string quantization = from_bytes({0xff, 0xdb, 0, 67, 0}) + std::string(64, 1);
    const std::string frame = from_bytes({0xff, 0xc2, 0, 17, 8}) + size + size +
                              from_bytes({3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0});
    // The one code, a zero bit, says that a block is as bright as the last.
    const std::string codes = from_bytes({0xff, 0xc4, 0, 20, 0, 1}) + std::string(16, '\0');
    const std::string scan = from_bytes({0xff, 0xda, 0, 12, 3, 1, 0, 2, 0, 3, 0, 0, 0, 0});
    const std::size_t blocks_across = std::min<int>(side, 512) / 8;
    const std::string bits(blocks_across * blocks_across * 3 / 8, '\0');
    return "\xff\xd8" + quantization + frame + codes + scan + bits + "\xff\xd9";
}

std::string tiled_tiff(std::uint32_t tile_side) {
    const std::string tile = zlib_stream(std::string(256, 'x'));
    const auto tile_size = static_cast<std::uint32_t>(tile.size());
    const std::vector<std::pair<std::uint32_t, std::uint32_t>> tags{
        {256, 16}, {257, 16},        {258, 8},         {259, 8}, {262, 1},
        {277, 1},  {322, tile_side}, {323, tile_side}, {324, 8}, {325, tile_size}};
    std::string file = from_bytes({'I', 'I', 42, 0}) + little_words({8 + tile_size}) + tile +
                       from_bytes({static_cast<int>(tags.size()), 0});
    for (const auto& [tag, value] : tags) {
        constexpr std::uint32_t kLong = 4 << 16;
        file += little_words({tag | kLong, 1, value});
    }
    return file + little_words({0});
}

std::string commented_exr(std::uint32_t side, std::uint32_t comment_size) {
    constexpr std::uint32_t kOne = 0x3f800000;
    const std::string end(1, '\0');
    std::string file = little_words({20000630, 2});
    const auto add = [&](const char* name, const char* type, const std::string& value) {
        file += name + end + type + end + little_words({static_cast<std::uint32_t>(value.size())}) +
                value;
    };
    add("channels", "chlist", "Y" + end + little_words({2, 0, 1, 1}) + end);
    add("compression", "compression", end);
    add("dataWindow", "box2i", little_words({0, 0, side - 1, side - 1}));
    add("displayWindow", "box2i", little_words({0, 0, side - 1, side - 1}));
    add("lineOrder", "lineOrder", end);
    add("pixelAspectRatio", "float", little_words({kOne}));
    add("screenWindowCenter", "v2f", little_words({0, 0}));
    add("screenWindowWidth", "float", little_words({kOne}));
    file += "comments" + end + "string" + end + little_words({comment_size}) + "hi" + end;
    const auto rows = static_cast<std::uint32_t>(file.size()) + 16;
    return file + little_words({rows, 0, rows + 16, 0, 0, 8, kOne, 0, 1, 8, 0, kOne});
}

std::string run_length_bmp(std::uint32_t side) {
    const std::string runs = from_bytes({2, 0, 0, 0, 2, 1, 0, 1});
    return "BM" + little_words({70, 0, 62, 40, side, side, 1 | 8 << 16, 1, 8, 0, 0, 2, 0}) +
           little_words({0xff0000, 0x00ff00}) + runs;
}

std::string triangle_ply(std::uint32_t vertex_count) {
    constexpr std::uint32_t kOne = 0x3f800000;
    return fmt::format(
               "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\n"
               "property float y\nproperty float z\nelement face 1\n"
               "property list int int vertex_indices\nend_header\n",
               vertex_count) +
           little_words({0, 0, 0, kOne, 0, 0, 0, kOne, 0, 3, 0, 1, 2});
}

}  // namespace kiln::testing
