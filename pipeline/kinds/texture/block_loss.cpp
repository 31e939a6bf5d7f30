#include "pipeline/kinds/texture/block_loss.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <unordered_set>
#include <vector>

#include "formats/image/blocks.h"

namespace kiln::pipeline {
namespace {

using formats::Image;
using formats::Pixel;

/// A block that reaches past an edge repeats that edge, as it does when it is encoded.
formats::BlockPixels block_at(const Image& image, std::size_t left, std::size_t top) {
    formats::BlockPixels block;
    for (std::size_t at = 0; at < block.size(); ++at) {
        const auto row = image.row(std::min<std::size_t>(top + at / 4, image.height - 1));
        block[at] = row[std::min<std::size_t>(left + at % 4, image.width - 1)];
    }
    return block;
}

int error_of(Pixel wanted, Pixel found) {
    const int color =
        std::max({std::abs(wanted.red - found.red), std::abs(wanted.green - found.green),
                  std::abs(wanted.blue - found.blue)});
    return std::max(color * wanted.alpha / 255, std::abs(wanted.alpha - found.alpha));
}

/// Returns whether a pixel has the color of a neighbor within its own block.
bool has_equal_neighbor(std::span<const Pixel> blocks, std::size_t at) {
    const std::size_t x = at % 4;
    const std::size_t y = at / 4 % 4;
    return (x > 0 && blocks[at - 1] == blocks[at]) || (x < 3 && blocks[at + 1] == blocks[at]) ||
           (y > 0 && blocks[at - 4] == blocks[at]) || (y < 3 && blocks[at + 4] == blocks[at]);
}

double share(std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1));
}

std::size_t count_runs(const std::vector<bool>& flags) {
    std::size_t runs = 0;
    for (std::size_t at = 0; at < flags.size(); ++at) {
        runs += flags[at] && (at == 0 || !flags[at - 1]) ? 1 : 0;
    }
    return runs;
}

}  // namespace

Image sample_blocks(const Image& image, std::size_t most) {
    const std::size_t across = (image.width + 3) / 4;
    const std::size_t count = across * ((image.height + 3) / 4);
    // Steps of the golden ratio reach every block once, and are spread evenly wherever they stop.
    std::size_t step = count * 618'034 / 1'000'000;
    while (std::gcd(step, count) != 1) {
        ++step;
    }
    Image sample{.width = 4};
    for (std::size_t turn = 0; turn < count && sample.height / 4 < most; ++turn) {
        const std::size_t index = turn * step % count;
        const formats::BlockPixels block = block_at(image, index % across * 4, index / across * 4);
        if (std::ranges::any_of(block, [](Pixel it) { return it.alpha > 0; })) {
            sample.pixels.insert(sample.pixels.end(), block.begin(), block.end());
            sample.height += 4;
        }
    }
    return sample;
}

bool has_few_colors(const Image& image, bool is_small) {
    constexpr std::size_t kMostGrays = 32;
    constexpr std::size_t kFewColors = 64;
    std::unordered_set<std::uint32_t> colors;
    std::size_t visible = 0;
    std::size_t repeated = 0;
    bool is_gray = true;
    bool is_mask = true;
    Pixel last;
    for (const Pixel pixel : image.pixels) {
        if (pixel.alpha == 0) {
            continue;
        }
        ++visible;
        if (last == pixel) {
            ++repeated;
            continue;
        }
        is_mask = is_mask &&
                  (colors.empty() || Pixel{last.red, last.green, last.blue, pixel.alpha} == pixel);
        last = pixel;
        is_gray =
            is_gray && pixel.red == pixel.green && pixel.red == pixel.blue && pixel.alpha == 255;
        colors.insert(std::bit_cast<std::uint32_t>(pixel));
        if (colors.size() > kPaletteSize) {
            return false;
        }
    }
    // A gray photo or a soft shadow never has more than 256 values, and a dithered photo seldom
    // repeats a pixel.
    if (is_gray || is_mask) {
        return colors.size() <= kMostGrays;
    }
    return is_small || colors.size() <= kFewColors || repeated * 10 >= visible * 3;
}

double share_of_hard_edges(const Image& blocks) {
    constexpr int kHardEdge = 100;
    std::size_t edges = 0;
    std::size_t pairs = 0;
    for (std::size_t at = 0; at < blocks.pixels.size(); ++at) {
        if (at % 4 > 0 && blocks.pixels[at].alpha > 0) {
            ++pairs;
            const bool is_hard = error_of(blocks.pixels[at], blocks.pixels[at - 1]) > kHardEdge;
            const bool bounds_flat_area =
                has_equal_neighbor(blocks.pixels, at) || has_equal_neighbor(blocks.pixels, at - 1);
            edges += is_hard && bounds_flat_area ? 1 : 0;
        }
    }
    return share(edges, pairs);
}

bool has_separate_parts(const Image& image) {
    std::vector<bool> visible_columns(image.width);
    std::vector<bool> visible_rows(image.height);
    for (std::size_t y = 0; y < image.height; ++y) {
        const std::span<const Pixel> row = image.row(y);
        for (std::size_t x = 0; x < row.size(); ++x) {
            if (row[x].alpha > 0) {
                visible_columns[x] = true;
                visible_rows[y] = true;
            }
        }
    }
    return count_runs(visible_columns) * count_runs(visible_rows) >= 3;
}

BlockLoss measure_loss(const Image& blocks, const formats::Encoding& encoding) {
    // A decoder takes no image that is taller than a texture.
    constexpr std::uint32_t kBandHeight = 4096;
    int worst = 0;
    std::size_t visible = 0;
    std::size_t off = 0;
    std::size_t flat_and_off = 0;
    for (std::uint32_t top = 0; top < blocks.height; top += kBandHeight) {
        const formats::Band band = formats::band_of(blocks, top, kBandHeight);
        Buffer bytes(mip_size(encoding.format, band.width, band.height));
        formats::encode_band(band, encoding, bytes);
        const Image decoded = formats::decode_pixels({band.width, band.height, bytes}, encoding);
        for (std::size_t at = 0; at < band.pixels.size(); ++at) {
            const int error = error_of(band.pixels[at], decoded.pixels[at]);
            worst = std::max(worst, error);
            if (band.pixels[at].alpha > 0) {
                ++visible;
                off += error > kVisibleError ? 1 : 0;
                flat_and_off +=
                    error > kVisibleError / 2 && has_equal_neighbor(band.pixels, at) ? 1 : 0;
            }
        }
    }
    return {worst, share(off, visible), share(flat_and_off, visible)};
}

}  // namespace kiln::pipeline
