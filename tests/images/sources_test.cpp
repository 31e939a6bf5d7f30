// Builds images that are easy to misread, and looks at the packed pixels and at the warnings.
#include <gmock/gmock.h>
#include <libdeflate.h>
#include <webp/encode.h>

#include <algorithm>
#include <map>

#include "kiln/tile_map.h"
#include "tests/project/project.h"
#include "tests/support/little_words.h"
#include "tests/support/samples.h"
#include "tests/support/tiled_samples.h"

namespace kiln::testing {
namespace {

using formats::Image;
using formats::Pixel;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;
using Tags = std::map<std::uint32_t, std::vector<std::uint16_t>>;

constexpr Pixel kInk{0, 0, 0, 255};
constexpr Pixel kPaper{255, 255, 255, 255};

enum TagNumber : std::uint16_t {
    kSubfile = 254,
    kWidth = 256,
    kHeight = 257,
    kBits = 258,
    kModel = 262,
    kStrips = 273,
    kTurn = 274,
    kSamples = 277,
    kStripSizes = 279,
    kColorMap = 320,
    kTileWidth = 322,
    kTileHeight = 323,
    kExtras = 338,
    kSampleFormat = 339,
};

/// Returns a TIFF of 2×1 pixels, whose pages share their samples.
std::string tiff_file(std::string samples, std::vector<Tags> pages) {
    const auto size = static_cast<std::uint16_t>(samples.size());
    samples.resize(std::size_t{size} + size % 2);
    std::string file = from_bytes({'I', 'I', 42, 0}) + little_words({0}) + samples;
    std::size_t link = 4;
    for (Tags& tags : pages) {
        tags.merge(Tags{{kWidth, {2}}, {kHeight, {1}}, {kStrips, {8}}, {kStripSizes, {size}}});
        std::string entries = from_bytes({static_cast<int>(tags.size()), 0});
        for (auto [tag, values] : tags) {
            entries += little_words({tag | 3 << 16, static_cast<std::uint32_t>(values.size())});
            values.resize(std::max<std::size_t>(values.size(), 2));
            const std::string bytes(reinterpret_cast<const char*>(values.data()),
                                    values.size() * 2);
            entries +=
                bytes.size() == 4 ? bytes : little_words({static_cast<std::uint32_t>(file.size())});
            file += bytes;
        }
        file.replace(link, 4, little_words({static_cast<std::uint32_t>(file.size())}));
        link = file.size() + entries.size();
        file += entries + little_words({0});
    }
    return file;
}

std::string tiff_page(std::initializer_list<int> samples, const Tags& tags) {
    return tiff_file(from_bytes(samples), {tags});
}

TEST(Tiff, IsReadAsItsTagsSay) {
    const Project project(
        kRaw, {{"bits.tif", tiff_page({0x40}, {{kModel, {1}}})},
               {"fax.tif", tiff_page({0x40}, {{kModel, {0}}})},
               {"white.tif",
                tiff_page({55, 255, 0, 10},
                          {{kModel, {0}}, {kBits, {8, 8}}, {kSamples, {2}}, {kExtras, {2}}})},
               {"deep.tif", tiff_page({0, 0, 255, 255}, {{kModel, {0}}, {kBits, {16}}})},
               {"palette.tif",
                tiff_page({0xb0}, {{kModel, {3}},
                                   {kBits, {1, 1}},
                                   {kSamples, {2}},
                                   {kExtras, {2}},
                                   {kColorMap, {0x100, 0x202, 0x300, 0x404, 0x500, 0xff00}}})},
               {"turned.tif", tiff_page({0, 255}, {{kModel, {1}}, {kBits, {8}}, {kTurn, {8}}})},
               {"thumbnail.tif", tiff_file(from_bytes({0x40}),
                                           {{{kModel, {1}}}, {{kModel, {1}}, {kSubfile, {1}}}})}});
    EXPECT_THAT(project.build().faults, ElementsAre());
    EXPECT_THAT(project.image("bits").pixels, ElementsAre(kInk, kPaper));
    EXPECT_THAT(project.image("fax").pixels, ElementsAre(kPaper, kInk));
    EXPECT_THAT(project.image("white").pixels,
                ElementsAre(Pixel{200, 200, 200, 255}, Pixel{255, 255, 255, 10}));
    EXPECT_THAT(project.image("deep").pixels, ElementsAre(kPaper, kInk));
    EXPECT_THAT(project.image("palette").pixels,
                ElementsAre(Pixel{2, 4, 255, 0}, Pixel{2, 4, 255, 255}));
    EXPECT_EQ(project.image("turned").width, 1);
    EXPECT_THAT(project.image("turned").pixels, ElementsAre(kPaper, kInk));
}

TEST(Tiff, SaysWhatIsLeftOutOfAHeightmap) {
    const Tags page{{kModel, {1}}, {kBits, {8}}, {kHeight, {2}}};
    const Project project("", {{"land.terrain", "heightmap = 'pages.tif'\nhighest = 9"},
                               {"pages.tif", tiff_file(from_bytes({1, 2, 3, 4}), {page, page})}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("texture-incomplete pages.tif"));
    EXPECT_THAT(build.messages, HasSubstr("pages"));
}

TEST(Tiff, SaysWhatIsLeftOut) {
    const Project project(
        kRaw,
        {{"pages.tif", tiff_file(from_bytes({0x40}), {{{kModel, {1}}}, {{kModel, {0}}}})},
         {"channels.tif",
          tiff_page({1, 2, 3, 4, 5, 6},
                    {{kModel, {1}}, {kBits, {8}}, {kSamples, {3}}, {kExtras, {0, 2}}})},
         {"inks.tif", tiff_page({255, 0, 0, 0, 9, 0, 0, 0, 55, 255},
                                {{kModel, {5}}, {kBits, {8}}, {kSamples, {5}}, {kExtras, {2}}})},
         {"signed.tif",
          tiff_page({0x90, 0x7f}, {{kModel, {1}}, {kBits, {8}}, {kSampleFormat, {2}}})}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, UnorderedElementsAre(
                                  "texture-incomplete pages.tif", "texture-incomplete channels.tif",
                                  "texture-incomplete inks.tif", "texture-incomplete signed.tif"));
    EXPECT_THAT(build.messages, AllOf(HasSubstr("pages"), HasSubstr("2 of this TIFF's 3"),
                                      HasSubstr("CMYK"), HasSubstr("negative")));
    EXPECT_THAT(project.image("channels").pixels,
                ElementsAre(Pixel{1, 1, 1, 3}, Pixel{4, 4, 4, 6}));
    EXPECT_THAT(project.image("inks").pixels,
                ElementsAre(Pixel{0, 255, 255, 9}, Pixel{200, 200, 200, 255}));
    EXPECT_THAT(project.image("signed").pixels, ElementsAre(kInk, kPaper));
}

TEST(Tiff, ThatClaimsGigabytesIsCalledDamaged) {
    // One such tile of floats takes 16 GB.
    const Tags tags{{kModel, {1}}, {kBits, {8}}, {kTileWidth, {65520}}, {kTileHeight, {65520}}};
    const Build build = Project(kRaw, {{"a.tif", tiff_page({1, 2}, tags)}}).build();
    EXPECT_THAT(build.faults, ElementsAre("file-unreadable a.tif"));
    EXPECT_THAT(build.messages,
                HasSubstr("the file is damaged or too large: it claims 16.0 GB of memory in one "
                          "piece, and its limit is 1.0 GB; save it again, or split it"));
}

std::string riff_chunk(const std::string& name, const std::string& content) {
    return name + little_words({static_cast<std::uint32_t>(content.size())}) + content +
           std::string(content.size() % 2, '\0');
}

/// Returns the one chunk of a lossless WebP.
std::string webp_chunk(const Image& image) {
    std::uint8_t* bytes = nullptr;
    const auto width = static_cast<int>(image.width);
    const std::size_t size =
        WebPEncodeLosslessRGBA(reinterpret_cast<const std::uint8_t*>(image.pixels.data()), width,
                               static_cast<int>(image.height), width * 4, &bytes);
    const std::string file(reinterpret_cast<const char*>(bytes), size);
    WebPFree(bytes);
    return file.substr(12);
}

/// The canvas is 4×1 pixels.
std::string extended_webp(int flags, const std::string& chunks) {
    return riff_chunk(
        "RIFF",
        "WEBP" + riff_chunk("VP8X", from_bytes({flags, 0, 0, 0, 3, 0, 0, 0, 0, 0})) + chunks);
}

std::string png_chunk(const std::string& name_and_content) {
    const auto big_endian = [](std::size_t number) {
        const std::string bytes = little_words({static_cast<std::uint32_t>(number)});
        return std::string(bytes.rbegin(), bytes.rend());
    };
    const std::uint32_t checksum =
        libdeflate_crc32(0, name_and_content.data(), name_and_content.size());
    return big_endian(name_and_content.size() - 4) + name_and_content + big_endian(checksum);
}

std::string png_with_chunk(const Image& image, const std::string& name_and_content) {
    return png(image).insert(33, png_chunk(name_and_content));
}

TEST(Png, ThatCannotHoldItsPixelsIsRefusedBeforeTheyTakeMemory) {
    const std::string huge =
        png_chunk("IHDR" + from_bytes({0, 0, 64, 0, 0, 0, 64, 0, 8, 6, 0, 0, 0}));
    const Build build =
        Project(kRaw, {{"a.png", png(noise(1)).replace(8, huge.size(), huge)}}).build();
    EXPECT_THAT(build.faults, ElementsAre("file-unreadable a.png"));
    EXPECT_THAT(build.messages, HasSubstr("far too short for its pixels"));
}

TEST(WebpAndPng, AreTurnedUprightAsTheirExifSays) {
    const Image stored = noise(1, 4, 1);
    const std::string mirrored = tiff_page({}, {{kTurn, {2}}});
    const Project project(
        kRaw, {{"plain.webp", riff_chunk("RIFF", "WEBP" + webp_chunk(stored))},
               {"a.webp", extended_webp(8, webp_chunk(stored) + riff_chunk("EXIF", mirrored))},
               {"b.png", png_with_chunk(stored, "eXIf" + mirrored)},
               {"damaged.png", png_with_chunk(stored, "eXIfII")}});
    EXPECT_THAT(project.build().faults, ElementsAre());
    const std::vector<Pixel> upright(stored.pixels.rbegin(), stored.pixels.rend());
    EXPECT_EQ(project.image("plain").pixels, stored.pixels);
    EXPECT_EQ(project.image("a").pixels, upright);
    EXPECT_EQ(project.image("b").pixels, upright);
    EXPECT_EQ(project.image("damaged").pixels, stored.pixels);
}

TEST(WebpAndPng, ThatAMapShowsStayAsTheyAreStoredAsTiledShowsThem) {
    const Image stored = noise(1, 4, 1);
    const std::string turned = tiff_page({}, {{kTurn, {6}}});
    const std::string layers = R"(<imagelayer><image source="a.webp"/></imagelayer>
        <imagelayer><image source="b.png"/></imagelayer>)";
    const Project project(
        kRaw, {{"a.webp", extended_webp(8, webp_chunk(stored) + riff_chunk("EXIF", turned))},
               {"b.png", png_with_chunk(stored, "eXIf" + turned)},
               {"level.tmx", tmx(1, 1, layers)}});
    const OpenBuild built(project);
    for (const auto& [tile, name] : {std::pair(1, "a"), {2, "b"}}) {
        EXPECT_EQ(project.image(name).width, 4) << name;
        EXPECT_EQ(project.image(name).pixels, stored.pixels) << name;
        EXPECT_EQ(built.get<TileMap>("level").tile(tile).size * 16, (Vec2{4, 1})) << name;
    }
}

TEST(WebpAndPng, AnAnimationGivesItsFirstFrameAndAWarning) {
    const auto frame = [](Pixel color) {
        const std::string right_half =
            from_bytes({1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 50, 0, 0, 0});
        return riff_chunk("ANMF", right_half + webp_chunk(filled(color, 2, 1)));
    };
    const Project project(
        kRaw, {{"a.webp", extended_webp(0x12, riff_chunk("ANIM", std::string(6, '\0')) +
                                                  frame(kPaper) + frame(kInk))},
               {"b.png", png_with_chunk(noise(1), "acTL" + from_bytes({0, 0, 0, 7, 0, 0, 0, 0}))}});
    const Build build = project.build();
    EXPECT_THAT(build.faults,
                UnorderedElementsAre("texture-incomplete a.webp", "texture-incomplete b.png"));
    EXPECT_THAT(build.messages, AllOf(HasSubstr("2 frames"), HasSubstr("7 frames")));
    EXPECT_THAT(project.image("a").pixels, ElementsAre(Pixel{}, Pixel{}, kPaper, kPaper));
}

}  // namespace
}  // namespace kiln::testing
