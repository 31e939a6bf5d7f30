#include <fmt/format.h>
#include <png.h>
#include <stb_dxt.h>
#include <stb_image.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <stdexcept>

#include "formats/bc7/encoder.h"
#include "formats/pixels/halves.h"
#include "formats/pixels/pixels.h"
#include "formats/png/png.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/support/painting.h"
#include "tests/support/samples.h"
#include "tests/support/sky.h"

namespace kiln::bench {
namespace {

using namespace formats;
namespace os = pipeline::os;

template <class P>
struct Sample {
    std::string name;
    BasicImage<P> image;
};

/// Returns the files of one type in the folder that KILN_PHOTOS names.
template <class P>
std::vector<Sample<P>> photos(std::string_view extension, BasicImage<P> (*read)(Bytes)) {
    const char* folder = std::getenv("KILN_PHOTOS");
    if (folder == nullptr) {
        return {};
    }
    std::vector<Sample<P>> found;
    for (const os::FolderEntry& entry : os::list_folder(folder)) {
        if (entry.name.ends_with(extension)) {
            found.push_back(
                {entry.name, read(os::read_file(fmt::format("{}/{}", folder, entry.name)))});
        }
    }
    std::ranges::sort(found, {}, &Sample<P>::name);
    return found;
}

FloatImage read_radiance(Bytes file) {
    int width = 0;
    int height = 0;
    float* values =
        stbi_loadf_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                               static_cast<int>(file.size()), &width, &height, nullptr, 4);
    FloatImage image = make_image<FloatPixel>(width, height);
    std::memcpy(static_cast<void*>(image.pixels.data()), values, image.bytes().size());
    stbi_image_free(values);
    return image;
}

double cpu_seconds_of(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// In its faster mode.
double stb_seconds(std::span<const BlockPixels> blocks) {
    std::array<unsigned char, 8> out{};
    return cpu_seconds_of([&] {
        for (const BlockPixels& block : blocks) {
            stb_compress_dxt_block(out.data(), &block[0].red, 0, STB_DXT_NORMAL);
        }
    });
}

/// Returns the median of five ratios, each of two runs that follow one another.
double times_stbs_speed(std::span<const BlockPixels> blocks, const std::function<void()>& work) {
    std::vector<double> ratios(5);
    std::ranges::generate(ratios, [&] { return stb_seconds(blocks) / cpu_seconds_of(work); });
    return median(ratios);
}

std::vector<BlockPixels> blocks_of(const Image& image) {
    return cut_into_blocks(band_of(image, 0, image.height));
}

std::string name_of(Quality quality) { return quality == Quality::kBest ? "best" : "default"; }

void compare_bc7(const Sample<Pixel>& sample) {
    const Image& image = sample.image;
    const std::vector<BlockPixels> blocks = blocks_of(image);
    Buffer bytes(blocks.size() * 16);
    for (const Quality quality : {Quality::kDefault, Quality::kBest}) {
        for (const bc7::Kernels& kernels : bc7::supported_kernels()) {
            if (kernels.name != "AVX2" && &kernels != bc7::supported_kernels().data()) {
                continue;
            }
            const double speed = times_stbs_speed(
                blocks, [&] { bc7::encode_blocks(blocks, quality, bytes, kernels); });
            const Image decoded =
                decode_pixels({image.width, image.height, bytes}, {PixelFormat::kBc7});
            report_at_least(fmt::format("{}, {}, {}", sample.name, name_of(quality), kernels.name),
                            speed, quality == Quality::kBest ? 0.1 : 1.5, "× stb_dxt's speed",
                            fmt::format("{:.2f} dB", testing::psnr(image, decoded)));
        }
    }
}

/// stb_dxt is quicker on blocks of one color, so the image is not clamped for it.
Image tone_mapped(const FloatImage& image) {
    const auto mapped = [](float value) { return value / (1 + value); };
    Image bytes = make_image(image.width, image.height);
    std::ranges::transform(image.pixels, bytes.pixels.begin(), [&](FloatPixel it) {
        return to_bytes(to_halves({mapped(it.red), mapped(it.green), mapped(it.blue), 1}),
                        TextureUsage::kColor);
    });
    return bytes;
}

void compare_bc6h(const Sample<FloatPixel>& sample) {
    const FloatImage& image = sample.image;
    Buffer bytes(mip_size(PixelFormat::kBc6h, image.width, image.height));
    const auto encode = [&](const Encoding& encoding) {
        encode_band(band_of(image, 0, image.height), encoding, bytes);
    };
    const auto error = [&](PixelFormat format) {
        return testing::stops_off(image,
                                  decode_floats({image.width, image.height, bytes}, {format}));
    };
    encode({PixelFormat::kAstc4x4Hdr});
    const double astc_error = error(PixelFormat::kAstc4x4Hdr);
    const double speed =
        times_stbs_speed(blocks_of(tone_mapped(image)), [&] { encode({PixelFormat::kBc6h}); });
    const double own_error = error(PixelFormat::kBc6h);
    report_at_least(sample.name + ", BC6H", speed, 0.5, "× stb_dxt's speed");
    report_at_least(sample.name + ", BC6H's error", 20 * std::log10(astc_error / own_error), -1,
                    "dB better than ASTC 4×4", fmt::format("{:.3f} stops", own_error));
}

Image tiled(const Image& tile, std::uint32_t side) {
    Image image = make_image(side, side);
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        image.pixels[at] = tile.row(at / side % tile.height)[at % side % tile.width];
    }
    return image;
}

Cost build_afresh(const std::string& folder, const std::string& format) {
    os::remove_all(folder + "/.kiln");
    os::write_file(folder + "/kiln.toml",
                   bytes_of("[[rule]]\nmatch = '*'\nformat = '" + format + "'"));
    return measure_build(folder);
}

void read_with_libpng(Bytes file) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png_image_begin_read_from_memory(&png, file.data(), file.size());
    png.format = PNG_FORMAT_RGBA;
    Image image = make_image(png.width, png.height);
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
        throw std::runtime_error(png.message);
    }
}

/// The peer encodes as many blocks, but makes no mips, and hashes and writes nothing.
void measure_whole_path(const Sample<Pixel>& tile, const std::string& folder) {
    const Image image = tiled(tile.image, 4096);
    const std::vector<BlockPixels> blocks = blocks_of(image);
    const Buffer file = write_png(image);
    os::write_file(folder + "/assets/a.png", file);
    std::vector<double> ratios(5);
    std::vector<double> times;
    std::ranges::generate(ratios, [&] {
        const double peer =
            cpu_seconds_of([&] { read_with_libpng(file); }) + stb_seconds(blocks) * 4 / 3;
        return times.emplace_back(build_afresh(folder, "bc7").cpu_seconds) / peer;
    });
    report(tile.name + " as 4,096², from PNG to pack", median(ratios), 1.1, "× libpng and stb_dxt",
           fmt::format("{:.2f} s of CPU", median(times)));
}

std::vector<Sample<Pixel>> png_samples() {
    std::vector<Sample<Pixel>> found = photos(".png", read_png);
    if (found.empty()) {
        return {{"a painting", testing::painting(1, 1024, 1024)},
                {"with alpha", testing::painting(2, 1024, 1024, true)}};
    }
    return found;
}

}  // namespace

void bc7_speed() { std::ranges::for_each(png_samples(), compare_bc7); }

void bc6h_speed() {
    std::vector<Sample<FloatPixel>> found = photos(".hdr", read_radiance);
    if (found.empty()) {
        found.push_back({"a sky", testing::sky(1, 1024, 512)});
    }
    std::ranges::for_each(found, compare_bc6h);
}

void texture_speed() {
    const os::TemporaryFolder folder;
    for (const Sample<Pixel>& sample : png_samples()) {
        measure_whole_path(sample, folder.path());
    }
}

void texture_memory() {
    const os::TemporaryFolder folder;
    const Image tile = png_samples().at(0).image;
    os::write_file(folder.path() + "/assets/a.tga",
                   bytes_of(testing::tga(tiled(tile, kMaxTextureSide))));
    for (const char* format : {"bc7", "rgba8", "rgba16f"}) {
        const Cost cost = build_afresh(folder.path(), format);
        report(fmt::format("16,384² to {}", format), cost.peak_megabytes, 3000, "MB",
               fmt::format("{:.1f} s, and {:.1f} s of CPU", cost.seconds, cost.cpu_seconds));
    }
}

}  // namespace kiln::bench
