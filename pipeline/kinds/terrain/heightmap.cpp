#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"
#include "kiln/layout/terrain.h"
#include "pipeline/kinds/terrain/relief.h"
#include "pipeline/kinds/texture/encoding.h"
#include "pipeline/kinds/texture/image_file.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::FormatError;

void check_size(std::size_t width, std::size_t height) {
    if (std::min(width, height) < 2 || std::max(width, height) > kMaxTerrainSide + 1) {
        throw FormatError(fmt::format("it is {}×{}, and a side must have 2 to {} points; resize it",
                                      width, height, kMaxTerrainSide + 1));
    }
}

/// Nothing in a raw file tells its byte order. But ground is far smoother in the high byte of its
/// heights than in the low one, unless that is only padding.
bool is_big_endian(Bytes file) {
    std::array<std::uint64_t, 2> jumps{};
    for (std::size_t at = 2; at < file.size(); ++at) {
        jumps[at % 2] +=
            std::abs(std::to_integer<int>(file[at]) - std::to_integer<int>(file[at - 2]));
    }
    const std::uint64_t points = file.size() / 2;
    return jumps[0] > 0 && jumps[1] > 8 * jumps[0] && jumps[1] > 16 * points;
}

/// Reads a square of little-endian 16-bit numbers with no header, as terrain generators export it.
Relief read_raw(Bytes file, Conversion& conversion) {
    const auto side = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(file.size()) / 2));
    if (std::size_t{side} * side * 2 != file.size()) {
        throw FormatError("it is not a square of 16-bit heights; export it so, or as a 16-bit PNG");
    }
    check_size(side, side);
    if (is_big_endian(file)) {
        throw FormatError(
            "its bytes seem to be in the Mac order; export it in the Windows (little-endian) "
            "order");
    }
    conversion.reserve_memory(std::uint64_t{side} * side * kBytesPerPoint);
    Relief relief{side, side, std::vector<float>(file.size() / 2)};
    formats::ByteReader reader(file);
    std::ranges::generate(relief.pixels,
                          [&] { return static_cast<float>(reader.little_endian(2)) / UINT16_MAX; });
    return relief;
}

Relief read_height_image(Bytes file, const std::string& path, Conversion& conversion) {
    const auto announce = [&](std::size_t pixels) {
        if (pixels > std::size_t{kMaxTerrainSide + 1} * (kMaxTerrainSide + 1)) {
            throw FormatError(fmt::format("a side can have at most {} points; scale it down",
                                          kMaxTerrainSide + 1));
        }
        conversion.reserve_memory(memory_for(pixels, PixelFormat::kRgba16f));
    };
    const auto warn = [&](const std::string& message) {
        conversion.report({Code::kTextureIncomplete, message, path});
    };
    const formats::FloatImage image =
        read_float_image(file, {.usage = TextureUsage::kData, .announce = announce, .warn = warn});
    check_size(image.width, image.height);
    Relief relief{image.width, image.height};
    relief.pixels.reserve(image.pixels.size());
    for (const formats::FloatPixel& pixel : image.pixels) {
        if (pixel.red != pixel.green || pixel.red != pixel.blue || pixel.red < 0 || pixel.red > 1) {
            throw FormatError("it has colors, or values outside 0 to 1; save it as 16-bit gray");
        }
        relief.pixels.push_back(pixel.red);
    }
    return relief;
}

}  // namespace

Relief read_heightmap(std::string path, int line, Conversion& conversion) {
    std::ranges::replace(path, '\\', '/');
    const std::string_view folder = folder_of(conversion.job().subject);
    const std::string named = folder.empty() ? path : fmt::format("{}/{}", folder, path);
    const std::string source = conversion.find_file(named).value_or(named);
    const std::optional<Buffer> file = conversion.read_side_file(source);
    if (!file) {
        throw FormatError(fmt::format("there is no heightmap \"{}\" in the project; give its path "
                                      "from this file's folder",
                                      path),
                          line);
    }
    try {
        const std::string extension = canonical(extension_of(path));
        if (extension == "r16" || extension == "raw") {
            return read_raw(*file, conversion);
        }
        // This keeps the image out of the packs, unless something else uses it as a texture.
        conversion.refer({.kind = Kind::kTexture,
                          .name = asset_name(source),
                          .use = "heights",
                          .is_needed = false});
        return read_height_image(*file, source, conversion);
    } catch (const FormatError& error) {
        throw FormatError(
            fmt::format("the heightmap \"{}\" cannot be used: {}", path, error.what()), line);
    }
}

}  // namespace kiln::pipeline
