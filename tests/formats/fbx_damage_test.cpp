#include <gmock/gmock.h>

#include "formats/fbx/fbx_reader.h"
#include "tests/formats/refusal.h"
#include "tests/support/fbx_file.h"

namespace kiln::testing {
namespace {

using ::testing::HasSubstr;

std::string refusal_of(const std::string& file) {
    return refusal([&] { formats::read_fbx(bytes_of(file)); });
}

FbxFile triangle(const Integers& face = {0, 1, ~2}) {
    FbxFile file;
    file.mesh(file.node("a"), {0, 0, 0, 1, 0, 0, 0, 1, 0}, face);
    return file;
}

TEST(FbxDamage, AFileCutAnywhereIsRefused) {
    for (const std::string& whole : {triangle().binary(), triangle().ascii()}) {
        ASSERT_EQ(refusal_of(whole), "accepted");
        for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
            ASSERT_NE(refusal_of(whole.substr(0, size)), "accepted")
                << size << " of " << whole.size();
        }
    }
}

TEST(FbxDamage, AnOlderVersionIsNamedWithTheFix) {
    for (const std::string& file : {triangle().binary(6100), triangle().ascii(6100)}) {
        EXPECT_THAT(refusal_of(file),
                    HasSubstr("FBX 6.1 (6100), and Kiln reads FBX 7; export it again"));
    }
}

TEST(FbxDamage, WrongIndicesLoopsAndDeepNestingAreRefused) {
    EXPECT_THAT(refusal_of(triangle({0, 1, ~3}).binary()),
                HasSubstr("a vertex that does not exist"));

    FbxFile loop;
    loop.node("b", loop.node("a", 1001));
    EXPECT_THAT(refusal_of(loop.ascii()), HasSubstr("its own ancestor"));

    FbxFile deep;
    std::string nested = triangle().ascii();
    for (FbxId depth = 0, parent = 0; depth <= 1000; ++depth) {
        parent = deep.node("a", parent);
        nested += "A: {";
    }
    EXPECT_THAT(refusal_of(deep.binary()), HasSubstr("more than 1,000 deep"));
    EXPECT_THAT(refusal_of(nested), HasSubstr("more than 64 deep"));
}

TEST(FbxDamage, AnArrayThatClaimsGigabytesIsRefusedBeforeItIsUnpacked) {
    std::string file = triangle().binary();
    file.replace(file.find("Verticesd") + 9, 4, "\xff\xff\xff\x7f");
    EXPECT_THAT(refusal_of(file), HasSubstr("not as long as it says"));
}

}  // namespace
}  // namespace kiln::testing
