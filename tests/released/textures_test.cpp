#include "kiln/localized.h"
#include "kiln/sprite.h"
#include "kiln/texture.h"
#include "tests/released/release.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;

std::vector<int> pixel_at(const Texture& texture, Vec2 uv) {
    const auto x = static_cast<std::size_t>(uv.x * static_cast<float>(texture.width()));
    const auto y = static_cast<std::size_t>(uv.y * static_cast<float>(texture.height()));
    return numbers_of(texture.mip(0).bytes.subspan((y * texture.width() + x) * 4, 4));
}

TEST_F(Release01, TextureHasItsPixelsAndTheirAveragesAsMips) {
    const auto ramp = get<Texture>("art/ramp");
    EXPECT_EQ(ramp.format(), PixelFormat::kRgba8);
    EXPECT_EQ(ramp.usage(), TextureUsage::kData);
    EXPECT_FALSE(ramp.wraps() || ramp.is_premultiplied() || ramp.is_srgb());
    ASSERT_EQ(ramp.width(), 4);
    ASSERT_EQ(ramp.height(), 2);
    ASSERT_EQ(ramp.mip_count(), 3);
    for (int at = 0; at < 8; ++at) {
        EXPECT_THAT(numbers_of(ramp.mip(0).bytes.subspan(std::size_t{4} * at, 4)),
                    ElementsAre(at % 4 * 60, at / 4 * 200, 7, 255));
    }
    EXPECT_THAT(numbers_of(ramp.mip(2).bytes), ElementsAre(90, 100, 7, 255));
}

TEST_F(Release01, BlockCompressedTextureHasItsColorAndWraps) {
    const auto brick = get<Texture>("art/brick");
    EXPECT_EQ(brick.format(), PixelFormat::kBc1);
    EXPECT_TRUE(brick.wraps() && brick.is_srgb());
    ASSERT_EQ(brick.mip(0).bytes.size(), 8);
    // BC1 starts with a color in 5, 6 and 5 bits, here red.
    EXPECT_THAT(numbers_of(brick.mip(0).bytes.first(2)), ElementsAre(0, 0xf8));
}

TEST_F(Release01, PaletteTextureIndexesItsColors) {
    const auto flag = get<Texture>("art/flag");
    ASSERT_EQ(flag.palette().size(), 256);
    std::vector<PaletteColor> colors;
    for (const int index : numbers_of(flag.mip(0).bytes)) {
        colors.push_back(flag.palette()[index]);
    }
    const PaletteColor red{255, 0, 0, 255};
    EXPECT_THAT(colors,
                ElementsAre(red, PaletteColor{0, 255, 0, 255}, PaletteColor{0, 0, 255, 255}, red));
}

TEST_F(Release01, CutOutKeepsItsAlphaSettings) {
    const auto leaf = get<Texture>("art/leaf");
    EXPECT_EQ(leaf.alpha_test(), 0.5F);
    EXPECT_TRUE(leaf.is_premultiplied());
    EXPECT_THAT(numbers_of(leaf.mip(0).bytes), ElementsAre(0, 255, 0, 255, 0, 0, 0, 0));
}

TEST_F(Release01, LocalizedTextureFollowsTheLanguage) {
    const auto sign_in = [&](std::string_view language) {
        const LocalizedPacks local(build.packs(), build.manifest(), LanguageId(language));
        return numbers_of(local.get(TextureId("art/sign"))->mip(0).bytes);
    };
    EXPECT_THAT(sign_in("en"), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(sign_in("pl"), ElementsAre(0, 255, 0, 255));
}

TEST_F(Release01, SpriteHasItsFramesInTheAtlas) {
    const auto spin = get<Sprite>("coin/spin");
    ASSERT_EQ(spin.frames().size(), 2);
    EXPECT_EQ(spin.duration(), 0.75F);

    const SpriteFrame first = spin.frame_at(0.2F);
    EXPECT_EQ(first.texture, TextureId("coins"));
    EXPECT_EQ(first.size, (Vec2{4, 2}));
    EXPECT_EQ(first.offset, (Vec2{-2, -2}));
    EXPECT_EQ(first.flips_x, 0);
    const SpriteFrame second = spin.frame_at(0.3F);
    EXPECT_EQ(second.size, (Vec2{2, 2}));
    EXPECT_EQ(second.flips_x, 1);
    EXPECT_EQ(second.flips_y, 0);

    const auto atlas = get<Texture>("coins");
    EXPECT_EQ((first.most_uv.x - first.least_uv.x) * static_cast<float>(atlas.width()), 4);
    EXPECT_THAT(pixel_at(atlas, first.least_uv), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(pixel_at(atlas, second.least_uv), ElementsAre(0, 0, 255, 255));
}

}  // namespace
}  // namespace kiln::testing
