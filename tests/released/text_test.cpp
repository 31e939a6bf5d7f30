#include "kiln/label_list.h"
#include "kiln/language_buffer.h"
#include "tests/released/release.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;

class Release01Text : public Release01 {
protected:
    void load(std::string_view language) {
        ASSERT_EQ(strings.load(build.packs(), LanguageId(language)), Error::kNone);
    }

    std::string format(std::string_view label, const Argument& argument) {
        std::array<char, 64> line{};
        const Formatted formatted = strings.format(LabelId(label), line, {argument});
        EXPECT_EQ(formatted.error, Error::kNone) << label;
        return std::string(formatted.text);
    }

    std::string foxes(std::int64_t count) { return format("Foxes", {TagId("count"), count}); }

    TextLayout lay_out_greeting(std::string_view player) {
        return strings.lay_out(LabelId("Greeting"), glyphs, {{TagId("player"), player}});
    }

    Buffer memory = Buffer(1 << 16);
    LanguageBuffer strings{memory};
    std::array<PlacedGlyph, 32> glyphs;
};

TEST_F(Release01Text, PluralsAndNumbersFollowTheLanguage) {
    load("en");
    EXPECT_EQ(foxes(1), "1 fox");
    EXPECT_EQ(foxes(1234), "1,234 foxes");
    load("pl");
    EXPECT_EQ(foxes(1), "1 lis");
    EXPECT_EQ(foxes(22), "22 lisy");
    EXPECT_EQ(foxes(12), "12 lisów");
    EXPECT_EQ(foxes(1234), "1234 lisy");
    EXPECT_EQ(foxes(12345), "12\u00a0345 lisów");
}

TEST_F(Release01Text, ANameBringsItsGenderAndTakesItsCase) {
    const Argument owl(TagId("creature"), LabelId("CreatureOwl"));
    load("en");
    EXPECT_EQ(format("Fled", owl), "the owl fled");
    load("pl");
    EXPECT_EQ(format("Fled", owl), "sowa uciekła");
    EXPECT_EQ(format("Feared", owl), "Strach sowy");
}

TEST_F(Release01Text, ALanguageIsReadFromItsOffsetInTheFile) {
    const Language polish = *build.manifest().find_language(LanguageId("pl"));
    Bytes file = *map_file(path("packs/" + std::string(polish.file)).c_str());
    const auto read = [](void* from, std::uint64_t offset, std::span<std::byte> into) {
        std::ranges::copy(static_cast<Bytes*>(from)->subspan(offset, into.size()), into.begin());
        return true;
    };
    EXPECT_EQ(strings.load(polish, {read, &file}), Error::kNone);
    unmap_file(file);
    EXPECT_EQ(format("Greeting", {TagId("player"), "Ada"}), "Hej Ada!");
}

// "i" and the space are 4 px wide and other glyphs 8, and "AV" is kerned by 2.
TEST_F(Release01Text, GlyphsArePlacedKernedAndWrappedAsTheFontSays) {
    load("en");
    const TextLayout text = lay_out_greeting("AVi");
    ASSERT_EQ(text.error, Error::kNone);
    EXPECT_EQ(text.box_width, 48);
    EXPECT_EQ(text.box_lines, 2);
    EXPECT_EQ(text.line_count, 2);
    std::vector<float> lefts;
    for (const PlacedGlyph& glyph : text.glyphs) {
        lefts.push_back(glyph.x);
    }
    ASSERT_THAT(lefts, ElementsAre(0, 8, 12, 16, 22, 0, 6, 14, 18));
    EXPECT_EQ(text.glyphs[5].y - text.glyphs[0].y, 20);
    EXPECT_EQ(text.glyphs[3].style, TagId("red"));
    EXPECT_EQ(text.glyphs[5].style, TagId());
}

TEST_F(Release01Text, AtlasHoldsEachGlyphAsASolidBox) {
    load("en");
    const GlyphImage image = lay_out_greeting("Ada").glyphs[0].image;
    ASSERT_EQ(image.width, 6);
    ASSERT_EQ(image.height, 10);
    EXPECT_EQ(image.left, 1);
    EXPECT_EQ(image.top, -10);

    const Atlas atlas = *strings.atlas(build.packs());
    for (std::size_t y = image.atlas_y; y < image.atlas_y + 10U; ++y) {
        const auto row = atlas.coverage().subspan(y * atlas.width() + image.atlas_x, 7);
        EXPECT_THAT(numbers_of(std::as_bytes(row)), ElementsAre(255, 255, 255, 255, 255, 255, 0));
    }
}

TEST_F(Release01Text, LabelsKeepTheirSpellingAndOrder) {
    const auto labels = get<LabelList>("labels");
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        names.push_back(labels.label(index).name);
    }
    EXPECT_THAT(names, ElementsAre("Greeting", "Foxes", "CreatureOwl", "Fled", "Feared"));
    EXPECT_EQ(labels.label(1).id, LabelId("Foxes"));
}

}  // namespace
}  // namespace kiln::testing
