// The small objects of large batches share files in the store.
#include <gmock/gmock.h>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

constexpr unsigned kBundledTextures = 200;

class Bundles : public ::testing::Test {
protected:
    void SetUp() override {
        for (unsigned number = 0; number < kBundledTextures; ++number) {
            project.write_source(std::to_string(number) + ".tga", tga(noise(number, 4, 4)));
        }
        project.build();
        packs = project.output();
    }

    std::size_t bundled_bytes() const {
        std::size_t size = 0;
        for (const auto& [name, bytes] : project.files(".kiln/store/bundles")) {
            size += bytes.size();
        }
        return size;
    }

    const Project project{kRaw};
    Files packs;
};

TEST_F(Bundles, HoldManyObjectsInFewFilesAndOutlastTheDatabase) {
    EXPECT_LT(project.files(".kiln/store").size(), kBundledTextures / 4);
    EXPECT_EQ(project.image("7").pixels, noise(7, 4, 4).pixels);
    project.remove("out");
    project.remove(".kiln/kiln.db");
    EXPECT_THAT(project.build().converted, ::testing::IsEmpty());
    EXPECT_TRUE(project.output() == packs);
    project.kiln({"report", "--no-open"});
}

TEST_F(Bundles, ThatAreDamagedOrCutCostOnlyTheObjectsThatAreLost) {
    for (const bool is_cut : {false, true}) {
        for (auto [name, bytes] : project.files(".kiln/store/bundles")) {
            bytes[bytes.size() / 3] ^= 1;
            project.write(".kiln/store/bundles/" + name,
                          bytes.substr(0, bytes.size() - (is_cut ? 9 : 0)));
        }
        project.remove("out");
        const Build build = project.build();
        EXPECT_THAT(build.converted.size(), ::testing::AllOf(::testing::Gt(0), ::testing::Lt(20)));
        EXPECT_TRUE(project.output() == packs);
    }
}

TEST_F(Bundles, LoseOldCopiesAndUnusedObjectsToAClean) {
    const std::size_t whole = bundled_bytes();
    project.build({"--reconvert", "**"});
    for (unsigned number = 0; number < kBundledTextures; number += 2) {
        project.remove("assets/" + std::to_string(number) + ".tga");
    }
    project.build();
    project.kiln({"clean"});
    EXPECT_EQ(bundled_bytes(), whole / 2);

    project.remove("out");
    EXPECT_THAT(project.build().converted, ::testing::IsEmpty());
    project.kiln({"clean", "--all"});
    EXPECT_THAT(project.files(".kiln/store"), ::testing::IsEmpty());
}

}  // namespace
}  // namespace kiln::testing
