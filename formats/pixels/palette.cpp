// The group of colors that is furthest from its mean is cut in two until there are 256, as in
// Heckbert, "Color Image Quantization for Frame Buffer Display", 1982. Lloyd's iteration follows.
#include "formats/pixels/palette.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <set>

#include "kiln/layout/texture.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kMostSamples = 1 << 16;

/// A wrong alpha shows more than a wrong color.
constexpr std::array kWeights{1, 1, 1, 4};

PaletteColor channels_of(Pixel pixel) { return std::bit_cast<PaletteColor>(pixel); }

struct Sums {
    std::int64_t count = 0;
    std::array<std::int64_t, 4> values{};
    std::array<std::int64_t, 4> squares{};

    void add(Pixel pixel) {
        ++count;
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const std::int64_t value = channels_of(pixel)[channel];
            values[channel] += value;
            squares[channel] += value * value;
        }
    }

    Pixel mean() const {
        PaletteColor color{};
        std::ranges::transform(values, color.begin(), [&](std::int64_t sum) {
            return static_cast<std::uint8_t>((sum + count / 2) / count);
        });
        return std::bit_cast<Pixel>(color);
    }
};

struct Group {
    explicit Group(std::span<Pixel> own) : pixels(own) {
        std::ranges::for_each(pixels, [&](Pixel it) { sums.add(it); });
        for (std::size_t at = 0; at < 4; ++at) {
            const std::int64_t scatter =
                sums.squares[at] * sums.count - sums.values[at] * sums.values[at];
            if (const std::int64_t own_error = scatter * kWeights[at] / sums.count;
                own_error > error) {
                error = own_error;
                channel = at;
            }
        }
    }

    std::span<Pixel> pixels;
    Sums sums;
    std::size_t channel = 0;  ///< The one that varies most, and by how much.
    std::int64_t error = 0;
};

std::vector<Pixel> cut_into_groups(std::span<Pixel> samples, std::size_t count) {
    std::vector groups{Group(samples)};
    while (groups.size() < count) {
        Group& widest = *std::ranges::max_element(groups, {}, &Group::error);
        if (widest.error == 0) {
            break;
        }
        const auto upper = std::ranges::partition(widest.pixels, [&](Pixel it) {
            return channels_of(it)[widest.channel] * widest.sums.count <=
                   widest.sums.values[widest.channel];
        });
        widest = Group({widest.pixels.begin(), upper.begin()});
        groups.emplace_back(upper);
    }
    std::vector<Pixel> palette;
    std::ranges::transform(groups, std::back_inserter(palette),
                           [](const Group& it) { return it.sums.mean(); });
    return palette;
}

void improve(std::span<const Pixel> samples, std::vector<Pixel>& palette) {
    std::vector<std::byte> indices(samples.size());
    find_in_palette(samples, palette, indices);
    std::vector<Sums> sums(palette.size());
    for (std::size_t at = 0; at < samples.size(); ++at) {
        sums[std::to_integer<std::size_t>(indices[at])].add(samples[at]);
    }
    for (std::size_t at = 0; at < palette.size(); ++at) {
        palette[at] = sums[at].count > 0 ? sums[at].mean() : palette[at];
    }
}

/// Returns the image's distinct colors, or none if a palette cannot hold them.
std::vector<Pixel> own_colors(const Image& image) {
    std::set<PaletteColor> colors;
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        if (at == 0 || image.pixels[at] != image.pixels[at - 1]) {
            colors.insert(channels_of(image.pixels[at]));
        }
        if (colors.size() > kPaletteSize) {
            return {};
        }
    }
    std::vector<Pixel> palette;
    std::ranges::transform(colors, std::back_inserter(palette), std::bit_cast<Pixel, PaletteColor>);
    return palette;
}

std::vector<Pixel> samples_of(std::span<const Image> levels) {
    std::vector<Pixel> samples;
    std::size_t most = kMostSamples;
    for (const Image& level : levels) {
        std::size_t stride = level.pixels.size() / most + 1;
        while (std::gcd(stride, level.width) != 1) {
            ++stride;
        }
        for (std::size_t at = 0; at < level.pixels.size(); at += stride) {
            samples.push_back(level.pixels[at]);
        }
        most = kMostSamples / 16;
    }
    return samples;
}

}  // namespace

std::vector<Pixel> make_palette(std::span<const Image> levels) {
    std::vector<Pixel> palette = own_colors(levels[0]);
    std::vector<Pixel> samples = samples_of(levels.subspan(palette.empty() ? 0 : 1));
    if (samples.empty() || palette.size() == kPaletteSize) {
        return palette;
    }
    std::vector<Pixel> chosen = cut_into_groups(samples, kPaletteSize - palette.size());
    for (int round = 0; round < 3; ++round) {
        improve(samples, chosen);
    }
    palette.insert(palette.end(), chosen.begin(), chosen.end());
    return palette;
}

void find_in_palette(std::span<const Pixel> pixels, std::span<const Pixel> palette,
                     std::span<std::byte> into) {
    // The palette is stored by channel and with a fixed length, so that the compiler vectorizes the
    // search.
    std::array<std::array<float, kPaletteSize>, 4> channels{};
    for (std::size_t at = 0; at < kPaletteSize * 4; ++at) {
        channels[at % 4][at / 4] =
            channels_of(palette[std::min(at / 4, palette.size() - 1)])[at % 4];
    }
    int nearest = 0;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        if (at == 0 || pixels[at] != pixels[at - 1]) {
            const PaletteColor own = channels_of(pixels[at]);
            nearest = std::numeric_limits<int>::max();
            for (int index = 0; index < int{kPaletteSize}; ++index) {
                const auto cost = [&](std::size_t channel) {
                    const float miss = channels[channel][index] - static_cast<float>(own[channel]);
                    return miss * miss * static_cast<float>(kWeights[channel]);
                };
                nearest = std::min(
                    nearest, static_cast<int>(cost(0) + cost(1) + cost(2) + cost(3)) << 8 | index);
            }
        }
        into[at] = static_cast<std::byte>(nearest & 0xff);
    }
}

}  // namespace kiln::formats
