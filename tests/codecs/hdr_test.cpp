#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <random>
#include <set>

#include "formats/bc6h/encoder.h"
#include "formats/image/pixel_layout.h"
#include "tests/codecs/encoded.h"
#include "tests/support/sky.h"

namespace kiln::testing {
namespace {

using namespace formats;
using enum PixelFormat;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

FloatImage round_trip(const FloatImage& image, const Encoding& encoding) {
    return decode_floats({image.width, image.height, encoded(image, encoding)}, encoding);
}

FloatImage plain(FloatPixel color, std::uint32_t width = 4, std::uint32_t height = 4) {
    return {width, height, std::vector(std::size_t{width} * height, color)};
}

FloatPixel through(PixelFormat format, FloatPixel color) {
    return round_trip(plain(color), {format}).pixels.back();
}

/// Each block has its own brightness, and its own contrast in each channel, from none to all.
FloatImage every_contrast(std::uint32_t width, std::uint32_t height) {
    std::mt19937 random(1);
    FloatImage image = plain({}, width, height);
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const std::uint32_t block = (y / 4 * width + x / 4) * 2654435761U;
            const auto share = [&] { return static_cast<float>(random() % 1024) / 1024 - 0.5F; };
            const float common = share();
            const auto value = [&](int shift) {
                const auto contrast = static_cast<float>((block >> 8) % 15 + (block >> shift) % 2);
                const float own = block >> 31 == 0 ? common : share();
                return std::exp2(static_cast<float>((block >> 12) % 30) - 15 +
                                 own * std::exp2(contrast - 10));
            };
            image.row(y)[x] = {value(20), value(23), value(26), 1};
        }
    }
    return image;
}

TEST(Bc6h, EveryInstructionSetGivesTheSameBytes) {
    FloatImage odd = sky(2, 30, 18);
    const std::array values{kNan, -kNan, kInfinity, -kInfinity, -1.0F, -0.0F, 1e-42F, 1e30F};
    for (std::size_t at = 0; at < odd.pixels.size(); at += 7) {
        odd.pixels[at].green = values[at % values.size()];
    }
    for (const FloatImage& image : {sky(1, 128, 64), every_contrast(128, 64), odd}) {
        for (const Quality quality : {Quality::kDefault, Quality::kBest}) {
            std::set<Buffer> results;
            for (const bc6h::Kernels& kernels : bc6h::supported_kernels()) {
                Buffer bytes(mip_size(kBc6h, image.width, image.height));
                bc6h::encode(band_of(image, 0, image.height), quality, bytes, kernels);
                results.insert(bytes);
            }
            EXPECT_EQ(results.size(), 1);
        }
    }
}

TEST(Bc6h, ABlockDoesNotDependOnItsNeighbors) {
    const FloatImage column = every_contrast(4, 1024);
    Buffer alone(mip_size(kBc6h, column.width, column.height));
    for (std::size_t top = 0; top < column.height; top += 4) {
        encode_band(band_of(column, static_cast<std::uint32_t>(top), 4), {kBc6h},
                    std::span(alone).subspan(top * 4, 16));
    }
    EXPECT_EQ(alone, encoded(column, {kBc6h}));
}

TEST(Bc6h, OneColorIsExactForEveryHalfFloat) {
    constexpr int kFiniteHalves = 0x7c00;
    const auto half = [](int bits) {
        const int exponent = bits % kFiniteHalves / 1024;
        return std::ldexp(static_cast<float>(bits % 1024 + (exponent > 0 ? 1024 : 0)),
                          std::max(exponent, 1) - 25);
    };
    FloatImage image = plain({}, 4 * (kFiniteHalves / 3 / 4 + 1), 16);
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            const auto first = static_cast<int>(x / 4 * 4 + y / 4);
            image.row(y)[x] = {half(first), half(first + kFiniteHalves / 3),
                               half(first + kFiniteHalves / 3 * 2), 1};
        }
    }
    EXPECT_TRUE(round_trip(image, {kBc6h}).pixels == image.pixels);
}

// A difference that overflowed its bits would put an endpoint far outside its block's range.
TEST(Bc6h, UsesEveryModeAndNoPixelStraysFromItsBlock) {
    const FloatImage column = every_contrast(4, 16384);
    const Buffer blocks = encoded(column, {kBc6h});
    const FloatImage decoded = decode_floats({column.width, column.height, blocks}, {kBc6h});
    const auto block_at = [](const FloatImage& image, std::uint32_t top) {
        const FloatBand band = band_of(image, top, 4);
        return FloatImage{4, 4, {band.pixels.begin(), band.pixels.end()}};
    };
    std::set<int> modes;
    for (std::uint32_t top = 0; top < column.height; top += 4) {
        const int number = std::to_integer<int>(blocks[std::size_t{top} * 4]) % 32;
        modes.insert(number % 4 < 2 ? number % 4 : number);
        const FloatImage wanted = block_at(column, top);
        ASSERT_LE(stops_off(wanted, block_at(decoded, top)),
                  stops_off(wanted, plain(wanted.pixels[0])) + 0.001);
    }
    EXPECT_EQ(modes.size(), 14);
}

TEST(Bc6h, IsWithinADecibelOfAstcAndBestIsBetter) {
    const FloatImage image = sky(3, 128, 64);
    const double usual = stops_off(image, round_trip(image, {kBc6h}));
    EXPECT_LT(20 * std::log10(usual / stops_off(image, round_trip(image, {kAstc4x4Hdr}))), 1);
    EXPECT_LT(stops_off(image, round_trip(image, {.format = kBc6h, .quality = Quality::kBest})),
              usual);
}

TEST(Hdr, ValuesThatAFormatCannotHoldBecomeItsLimits) {
    for (const PixelFormat format : {kBc6h, kAstc4x4Hdr}) {
        EXPECT_EQ(through(format, {-2, kNan, -kInfinity, 1}), (FloatPixel{0, 0, 0, 1}));
        EXPECT_EQ(through(format, {kInfinity, 1e9, 65504, 7}),
                  (FloatPixel{65504, 65504, 65504, 1}));
    }
    EXPECT_EQ(through(kRgba16f, {-2, kNan, -kInfinity, kInfinity}),
              (FloatPixel{-2, 0, -65504, 65504}));
}

TEST(Hdr, StoredHalfFloatsKeepTheSignOfInfinityAndNanStaysNan) {
    const std::array<std::uint16_t, 4> halves{0xc000, 0x7c00, 0xfc00, 0x7e00};
    std::array<FloatPixel, 4> pixels;
    unpack_pixels(std::as_bytes(std::span(halves)), {2, {{{0, 16}}}, NumberType::kFloat}, pixels);
    EXPECT_EQ(pixels[0].red, -2);
    EXPECT_EQ(pixels[1].red, kInfinity);
    EXPECT_EQ(pixels[2].red, -kInfinity);
    EXPECT_TRUE(std::isnan(pixels[3].red));
}

TEST(Hdr, AstcKeepsAlphaAndBc6hIsOpaque) {
    FloatImage image = sky(4, 16, 16);
    std::ranges::for_each(image.pixels, [](FloatPixel& it) { it.alpha = 0.25F; });
    EXPECT_NEAR(round_trip(image, {kAstc4x4Hdr}).pixels.back().alpha, 0.25, 0.01);
    EXPECT_EQ(round_trip(image, {kBc6h}).pixels.back().alpha, 1);
}

TEST(Hdr, BandsGiveTheBytesOfTheWholeImage) {
    const FloatImage image = sky(5, 37, 29);
    for (const PixelFormat format : {kRgba16f, kBc6h, kAstc4x4Hdr, kAstc6x6Hdr}) {
        Buffer bytes(mip_size(format, image.width, image.height));
        for (std::uint32_t top = 0; top < image.height; top += 12) {
            const FloatBand band = band_of(image, top, 12);
            encode_band(band, {format},
                        std::span(bytes).subspan(mip_size(format, image.width, top),
                                                 mip_size(format, image.width, band.height)));
        }
        EXPECT_EQ(bytes, encoded(image, {format})) << describe(format);
    }
}

TEST(Hdr, IsShownClampedAndItsColorAsSrgb) {
    for (const PixelFormat format : {kRgba16f, kBc6h, kAstc4x4Hdr}) {
        const Buffer bytes = encoded(plain({0.5, 30, 0, 1}), {format});
        EXPECT_EQ(decode_pixels({4, 4, bytes}, {format}).pixels[0], (Pixel{188, 255, 0, 255}));
        EXPECT_EQ(decode_pixels({4, 4, bytes}, {format, TextureUsage::kData}).pixels[0],
                  (Pixel{128, 255, 0, 255}));
    }
}

}  // namespace
}  // namespace kiln::testing
