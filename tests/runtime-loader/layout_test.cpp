#include <gmock/gmock.h>

#include <array>

#include "kiln/grammar.h"
#include "kiln/text_layout.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;

class Layout : public ::testing::Test {
protected:
    TextLayout hit(std::string_view player, const LayoutOptions& options = {}) {
        return lay_out(table, kHit, glyphs, {{kPlayer, player}, {kCount, 25}, {kCreature, kWolf}},
                       options);
    }

    static std::vector<std::string> lines_of(const TextLayout& layout) {
        std::vector<std::string> lines(layout.line_count);
        for (const PlacedGlyph& glyph : layout.glyphs) {
            lines[glyph.line] += static_cast<char>(glyph.image.id);
        }
        return lines;
    }

    formats::OwnedEntry entry = sample_strings("en", "hits", "the wolf");
    StringTable table = *StringTable::open(entry.bytes);
    std::array<PlacedGlyph, 80> glyphs;
};

TEST_F(Layout, FillsLinesGreedilyAndDropsTheSpacesAtTheirEnds) {
    std::array<TextLine, 2> lines;
    const TextLayout layout = hit("Bo", {.lines = lines});
    EXPECT_THAT(lines_of(layout), ElementsAre("Bo hits the", "wolf for 25"));
    EXPECT_TRUE(layout.fits());
    EXPECT_EQ(std::tuple(lines[1].begin, lines[1].end, lines[1].width), std::tuple(12, 23, 110));
    EXPECT_EQ(std::pair(layout.glyphs.back().x, layout.glyphs.back().y), std::pair(100.0F, 35.0F));
}

TEST_F(Layout, LetsALineBeExactlyAsWideAsItsBox) {
    EXPECT_THAT(lines_of(hit("Bo", {.width = 160})), ElementsAre("Bo hits the wolf", "for 25"));
}

TEST_F(Layout, GivesEachGlyphItsStyle) {
    std::string red;
    for (const PlacedGlyph& glyph : hit("Someone").glyphs) {
        red += glyph.style == TagId("red") ? std::string(1, static_cast<char>(glyph.image.id)) : "";
    }
    EXPECT_EQ(red, "hits");
}

TEST_F(Layout, AlignsEachLine) {
    EXPECT_EQ(hit("Bo", {.alignment = Alignment::kCenter}).glyphs[0].x, 20);
    EXPECT_EQ(hit("Bo", {.alignment = Alignment::kEnd}).glyphs[0].x, 40);
}

TEST_F(Layout, KernsATypedName) { EXPECT_EQ(hit("AVA").glyphs[2].x, 18); }

TEST_F(Layout, SplitsAWordThatIsWiderThanTheBoxAndSaysSo) {
    const TextLayout layout = hit("abcdefghijklmnopq");
    EXPECT_THAT(lines_of(layout), ElementsAre("abcdefghijklmno", "pq hits the", "wolf for 25"));
    EXPECT_EQ(layout.widest_split_word, 170);
    EXPECT_FALSE(layout.fits());
}

TEST_F(Layout, TellsWhatItCannotDo) {
    EXPECT_EQ(hit("é").error, Error::kGlyphMissing);
    EXPECT_EQ(hit("a~").error, Error::kNeedsShaper);
    EXPECT_EQ(lay_out(table, kWolf, glyphs).error, Error::kNoBox);
    EXPECT_EQ(lay_out(table, LabelId("Gone"), glyphs).error, Error::kNotFound);
}

TEST_F(Layout, KeepsWithinAnArrayOfAnySize) {
    const std::size_t needed = hit("Bo").needed;
    for (std::size_t size = 0; size <= needed; ++size) {
        std::vector<PlacedGlyph> few(size);
        const TextLayout layout =
            lay_out(table, kHit, few, {{kPlayer, "Bo"}, {kCount, 25}, {kCreature, kWolf}});
        EXPECT_EQ(layout.needed, needed);
        EXPECT_EQ(layout.error, size < needed ? Error::kBufferTooSmall : Error::kNone);
    }
}

TEST(KoreanEndings, FollowTheLastSyllableOrTheNumberAsItIsRead) {
    using enum Ending;
    for (const auto& [word, ending] :
         std::initializer_list<std::pair<const char*, Ending>>{{"민준", kConsonant},
                                                               {"지우", kVowel},
                                                               {"서울", kRieul},
                                                               {"「칼」!", kRieul},
                                                               {"2", kVowel},
                                                               {"1,003", kConsonant},
                                                               {"17", kRieul},
                                                               {"20", kConsonant},
                                                               {"2,000,000,000,000", kVowel},
                                                               {"Ada", kUnknown},
                                                               {"", kUnknown},
                                                               {"\xea\xb0", kUnknown}}) {
        EndingFinder finder;
        finder.add(word);
        EXPECT_EQ(finder.ending(), ending) << word;
    }
}

}  // namespace
}  // namespace kiln::testing
