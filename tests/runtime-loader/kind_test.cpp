#include <gtest/gtest.h>

#include <string>

#include "kiln/c/packs.h"
#include "kiln/kind.h"

namespace kiln::testing {
namespace {

// Packs and games hold these numbers and names. A new kind goes after them.
TEST(Kinds, KeepTheirReleasedNumbersAndNames) {
    std::string listed;
    for (const Kind kind : all_kinds()) {
        listed += std::to_string(static_cast<int>(kind)) + " " + describe(kind) + ", ";
    }
    EXPECT_TRUE(listed.starts_with(
        "1 manifest, 2 texture, 3 scene, 4 clip, 5 strings, 6 labels, 7 atlas, 8 sprite, 9 map, "
        "10 terrain, 11 table, 12 sound, 13 raw, "))
        << listed;
    EXPECT_EQ(KILN_TERRAIN, 10);
    EXPECT_STREQ(describe(static_cast<Kind>(999)), "unknown");
}

TEST(Kinds, NameAnIdTypeOnlyIfTheyAreAssets) {
    EXPECT_EQ(id_type_name(Kind::kTexture), "TextureId");
    EXPECT_EQ(id_type_name(Kind::kMap), "MapId");
    EXPECT_EQ(id_type_name(Kind::kStrings), "");
    EXPECT_EQ(id_type_name(Kind::kTable), "");
    EXPECT_EQ(id_type_name(Kind::kIntermediate), "");
}

}  // namespace
}  // namespace kiln::testing
