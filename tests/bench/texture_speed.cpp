#include <fmt/format.h>
#include <stb/stb_dxt.h>

#include <algorithm>
#include <cstdlib>

#include "formats/bc7/encoder.h"
#include "formats/pixels/pixels.h"
#include "formats/png/png.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/support/painting.h"
#include "tests/support/samples.h"

namespace kiln::bench {
namespace {

using namespace formats;
namespace os = pipeline::os;

struct Sample {
    std::string name;
    Image image;
};

std::vector<Sample> samples() {
    const char* folder = std::getenv("KILN_PHOTOS");
    if (folder == nullptr) {
        return {{"a painting", testing::painting(1, 1024, 1024)},
                {"with alpha", testing::painting(2, 1024, 1024, true)}};
    }
    std::vector<Sample> found;
    for (const os::FolderEntry& entry : os::list_folder(folder)) {
        if (entry.name.ends_with(".png")) {
            found.push_back(
                {entry.name, read_png(os::read_file(fmt::format("{}/{}", folder, entry.name)))});
        }
    }
    return found;
}

/// In its faster mode.
double stb_seconds(std::span<const BlockPixels> blocks) {
    std::array<unsigned char, 8> out{};
    return best_seconds(
        [&] {
            for (const BlockPixels& block : blocks) {
                stb_compress_dxt_block(out.data(), &block[0].red, 0, STB_DXT_NORMAL);
            }
        },
        5);
}

void compare_encoders(const Sample& sample) {
    constexpr std::size_t kBand = 2048;
    const Image& image = sample.image;
    const std::vector<BlockPixels> blocks = cut_into_blocks(band_of(image, 0, image.height));
    Buffer bytes(blocks.size() * 16);
    for (const Quality quality : {Quality::kDefault, Quality::kBest}) {
        for (const bc7::Kernels& kernels : bc7::supported_kernels()) {
            if (kernels.name != "AVX2" && &kernels != bc7::supported_kernels().data()) {
                continue;
            }
            const double seconds = best_seconds(
                [&] {
                    for (std::size_t at = 0; at < blocks.size(); at += kBand) {
                        bc7::encode_blocks(
                            std::span(blocks).subspan(at, std::min(kBand, blocks.size() - at)),
                            quality, std::span(bytes).subspan(at * 16), kernels);
                    }
                },
                5);
            const bool is_best = quality == Quality::kBest;
            const Image decoded =
                decode_pixels({image.width, image.height, bytes}, {PixelFormat::kBc7});
            report_at_least(
                fmt::format("{}, {}, {}", sample.name, is_best ? "best" : "default", kernels.name),
                stb_seconds(blocks) / seconds, is_best ? 0.1 : 1.5, "× stb_dxt's speed",
                fmt::format("{:.2f} dB", testing::psnr(image, decoded)));
        }
    }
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

/// The peer encodes as many blocks, but makes no mips, and hashes and writes nothing.
void measure_whole_path(const Image& tile, const std::string& folder) {
    const Image image = tiled(tile, 4096);
    const Buffer file = write_png(image);
    os::write_file(folder + "/assets/a.png", file);
    const double peer = best_seconds([&] { read_png(file); }, 3) +
                        stb_seconds(cut_into_blocks(band_of(image, 0, image.height))) * 4 / 3;
    std::vector<double> times(5);
    std::ranges::generate(times, [&] { return build_afresh(folder, "bc7").cpu_seconds; });
    report("4,096² from PNG to pack, with mips", median(times) / peer, 1.25, "× libpng and stb_dxt",
           fmt::format("{:.2f} s of CPU", median(times)));
}

void measure_largest(const Image& tile, const std::string& folder) {
    os::remove_all(folder + "/assets");
    os::write_file(folder + "/assets/a.tga", bytes_of(testing::tga(tiled(tile, kMaxTextureSide))));
    for (const char* format : {"bc7", "rgba8"}) {
        const Cost cost = build_afresh(folder, format);
        report(fmt::format("16,384² to {}", format), cost.peak_megabytes, 3000, "MB",
               fmt::format("{:.1f} s, and {:.1f} s of CPU", cost.seconds, cost.cpu_seconds));
    }
}

}  // namespace

void texture_speed() {
    const std::vector<Sample> all = samples();
    std::ranges::for_each(all, compare_encoders);
    const os::TemporaryFolder folder;
    measure_whole_path(all.at(0).image, folder.path());
    measure_largest(all.at(0).image, folder.path());
}

}  // namespace kiln::bench
