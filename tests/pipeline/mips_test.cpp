#include "pipeline/kinds/texture/mips.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "pipeline/kinds/texture/texel.h"
#include "tests/support/samples.h"

namespace kiln::pipeline {
namespace {

using formats::Image;
using formats::Pixel;

std::vector<Image> mips_of(const Image& image, TextureUsage usage) {
    return make_mips(image, {usage});
}

Pixel average(Pixel first, Pixel second, TextureUsage usage) {
    return mips_of({2, 1, {first, second}}, usage).at(0).pixels.at(0);
}

TEST(Mips, AverageColorInLinearSpaceAndDataAsNumbers) {
    EXPECT_EQ(average({0, 0, 0, 255}, {255, 255, 255, 255}, TextureUsage::kColor),
              (Pixel{188, 188, 188, 255}));
    EXPECT_EQ(average({0, 10, 0, 0}, {254, 20, 0, 200}, TextureUsage::kData),
              (Pixel{127, 15, 0, 100}));
}

TEST(Mips, AreNotDarkenedByTransparentBlack) {
    EXPECT_EQ(average({}, {255, 200, 0, 254}, TextureUsage::kColor), (Pixel{255, 200, 0, 127}));
}

TEST(Mips, KeepNormalsAtUnitLength) {
    EXPECT_EQ(average({38, 128, 218, 255}, {218, 128, 218, 255}, TextureUsage::kNormal),
              (Pixel{128, 128, 255, 255}));
}

TEST(Mips, KeepEveryFlatColorEvenUnderZeroAlpha) {
    for (int value = 0; value < 256; ++value) {
        const auto byte = static_cast<std::uint8_t>(value);
        const Pixel pixel{byte, static_cast<std::uint8_t>(255 - value), 77, byte};
        for (const Image& level : mips_of(testing::filled(pixel, 7, 6), TextureUsage::kColor)) {
            ASSERT_EQ(level.pixels.back(), pixel) << value;
        }
    }
}

TEST(Mips, RoundSizesDownAndCountEveryPixelEqually) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Image image = testing::noise(seed, 2 + seed, 1 + seed * 7 % 23);
        double sum = 0;
        for (const Pixel pixel : image.pixels) {
            sum += pixel.red;
        }
        const std::vector<Image> levels = mips_of(image, TextureUsage::kData);
        EXPECT_EQ(levels.front().width, image.width / 2);
        ASSERT_EQ(levels.back().pixels.size(), 1);
        EXPECT_NEAR(levels.back().pixels[0].red, sum / static_cast<double>(image.pixels.size()),
                    0.51);
    }
}

TEST(Mips, OfATilingImageAreTheSameWhereverItStarts) {
    const Image image = testing::noise(1, 16, 1);
    Image shifted = image;
    std::ranges::rotate(shifted.pixels, shifted.pixels.begin() + 2);
    for (const bool wraps : {true, false}) {
        std::vector<Pixel> wanted = make_mips(image, {.wraps = wraps})[0].pixels;
        std::ranges::rotate(wanted, wanted.begin() + 1);
        EXPECT_EQ(make_mips(shifted, {.wraps = wraps})[0].pixels == wanted, wraps);
    }
}

TEST(Mips, NeverMixTheCellsOfAGrid) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        const Grid grid{{2 + seed % 23, 2 + seed * 5 % 17}, seed % 3, seed / 3 % 4};
        Image image = testing::filled({0, 0, 255, 255}, grid.left(4) + seed % 2, grid.top(3));
        for (std::uint32_t cell = 0; cell < 12; ++cell) {
            for (std::uint32_t y = 0; y < grid.cell.height; ++y) {
                std::ranges::fill(
                    image.row(grid.top(cell / 4) + y).subspan(grid.left(cell % 4), grid.cell.width),
                    Pixel{static_cast<std::uint8_t>(cell * 20), 0, 0, 255});
            }
        }
        const std::vector<MipBounds> bounds = bounds_of_cells(extent_of(image), {&grid, 1});
        for (const Image& mip : make_mips(image, {.bounds = bounds}, bounds.size())) {
            for (std::size_t at = 0; at < image.pixels.size(); ++at) {
                const std::size_t x = (at % image.width * 2 + 1) * mip.width / image.width / 2;
                const std::size_t y = (at / image.width * 2 + 1) * mip.height / image.height / 2;
                ASSERT_TRUE(image.pixels[at].blue > 0 || mip.row(y)[x] == image.pixels[at]) << seed;
            }
        }
    }
}

TEST(HalfFloats, AreReadAndWrittenAsIeee754Says) {
    const HalfPixel known{0x3c00, 0xc100, 0x0001, 0x7bff};
    const Texel texel = TexelCodec::read(known);
    EXPECT_EQ((std::array{texel[0], texel[1], texel[2], texel[3]}),
              (std::array{1.0F, -2.5F, 0x1p-24F, 65504.0F}));
    HalfPixel written;
    TexelCodec::write(Texel{1.0002F, -2.5F, 0x1p-24F, 1e9F}, written);
    EXPECT_EQ(written, known);
}

}  // namespace
}  // namespace kiln::pipeline
