#include "formats/psd/psd.h"

#include <gmock/gmock.h>

#include "formats/bytes/buffer.h"
#include "tests/formats/refusal.h"
#include "tests/support/samples.h"

namespace kiln::testing {
namespace {

using formats::Pixel;
using ::testing::HasSubstr;

std::string sized(const std::string& content) {
    return from_bytes({0, 0, 0, static_cast<int>(content.size())}) + content;
}

/// Of one pixel.
struct Psd {
    std::string samples;
    int mode = 3;
    int depth = 8;
    std::string layers;
    int has_merged_image = 1;

    std::string file() const {
        const int channels = static_cast<int>(samples.size()) * 8 / depth;
        const std::string version = "8BIM" + from_bytes({4, 33, 0, 0}) +
                                    sized(from_bytes({0, 0, 0, 1, has_merged_image})) + '\0';
        return "8BPS" + from_bytes({0, 1, 0, 0, 0, 0, 0, 0, 0, channels}) +
               from_bytes({0, 0, 0, 1, 0, 0, 0, 1, 0, depth, 0, mode}) + sized("") +
               sized(version) + sized(layers) + from_bytes({0, 0}) + samples;
    }
    Pixel pixel() const { return formats::read_psd(bytes_of(file())).pixels.at(0); }
    std::string fault() const {
        return refusal([&] { pixel(); });
    }
};

const std::string kTransparent = sized(from_bytes({0xff, 0xff}));

TEST(Psd, ASavedAlphaChannelIsTheAlpha) {
    EXPECT_EQ(Psd{from_bytes({1, 2, 3, 4})}.pixel(), (Pixel{1, 2, 3, 4}));
    EXPECT_EQ((Psd{from_bytes({9, 4}), 1}.pixel()), (Pixel{9, 9, 9, 4}));
    EXPECT_EQ((Psd{from_bytes({1, 2, 3, 255, 4}), 3, 8, kTransparent}.pixel()),
              (Pixel{1, 2, 3, 4}));
}

TEST(Psd, TransparencyComesOffItsWhiteAtBothDepths) {
    EXPECT_EQ((Psd{from_bytes({255, 204, 204, 51}), 3, 8, kTransparent}.pixel()),
              (Pixel{255, 0, 0, 51}));
    const std::string deep =
        sized("") + sized("") + "8BIMLr16" + sized(from_bytes({0xff, 0xff, 0, 0}));
    EXPECT_EQ((Psd{from_bytes({204, 204, 51, 51}), 1, 16, deep}.pixel()), (Pixel{0, 0, 0, 51}));
}

TEST(Psd, KindsThatWouldComeOutWrongAreRefusedWithTheFix) {
    EXPECT_THAT((Psd{.samples = "abc", .has_merged_image = 0}.fault()),
                HasSubstr("Maximize Compatibility"));
    EXPECT_THAT(Psd{"abcde"}.fault(), HasSubstr("Channels panel"));
    EXPECT_THAT((Psd{"abcde", 3, 8, kTransparent}.fault()), HasSubstr("Channels panel"));
    EXPECT_THAT((Psd{"abcd", 4}.fault()), HasSubstr("RGB Color"));
}

TEST(Psd, IsRefusedWhereverItIsCut) {
    const std::string file = Psd{"abcd", 3, 8, kTransparent}.file();
    for (std::size_t size = 0; size < file.size(); ++size) {
        ASSERT_NE(refusal([&] { formats::read_psd(bytes_of(file).first(size)); }), "accepted");
    }
}

}  // namespace
}  // namespace kiln::testing
