// What takes room, in the packs and in the store.
#include <gmock/gmock.h>

#include <memory>

#include "formats/bytes/buffer.h"
#include "kiln/raw.h"
#include "kiln/zstd_decoder.h"
#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

const std::string kCopy = "[[rule]]\nmatch = '**/*.bin'\ncopy = true\n";
const std::string kCompress = "[[rule]]\nmatch = '**'\ncompress = true\n";

std::size_t size_of(const Files& files) {
    std::size_t size = 0;
    for (const auto& [name, content] : files) {
        size += content.size();
    }
    return size;
}

/// 10 kB that do not compress.
std::string film(unsigned seed) { return tga(noise(seed, 50, 50)).substr(0, 10000); }

TEST(Compression, ShrinksAnEntryThatAGameUnpacksIntoItsOwnMemory) {
    const std::string text(50000, 'a');
    const Project project(kCopy + kCompress, {{"book.bin", text}, {"tiny.bin", "x"}});
    const OpenBuild built(project);
    EXPECT_LT(size_of(project.output()), 5000);
    EXPECT_EQ(built.packs().get(Id<Raw>("book")).error(), Error::kCompressed);
    EXPECT_EQ(text_of(built.get<Raw>("tiny").bytes), "x") << "it would get no smaller";

    const Entry entry = *built.packs().find(Kind::kRaw, Id<Raw>("book").value);
    const auto zstd = std::make_unique<ZstdDecoder>();
    Buffer memory(unpacked_size(entry));
    EXPECT_EQ(text_of(open_entry<Raw>(*unpack(entry, memory, zstd->decoder()))->bytes), text);
    memory.pop_back();
    EXPECT_EQ(unpack(entry, memory, zstd->decoder()).error(), Error::kBufferTooSmall);
}

TEST(Compression, ReachesAtlasesAndLeavesStringsAndTablesInPlace) {
    const formats::Image flat = filled({1, 2, 3, 255}, 128, 128);
    Files sources = small_game();
    sources["flat.tga"] = tga(flat);
    sources["things/a.tga"] = tga(flat);
    sources["tables/units.csv"] = "Id,Notes\nid,text\nwolf," + std::string(500, 'a');
    const Project project(kRaw + kCompress + "[[rule]]\nmatch = 'things/*'\natlas = 'page'",
                          sources);
    EXPECT_THAT(project.build().faults, IsEmpty());
    project.kiln({"verify"});
    EXPECT_LT(size_of(project.output()), 20000);
    EXPECT_EQ(project.image("flat").pixels, flat.pixels);
    EXPECT_EQ(LoadedStrings(project, "de").format("greeting", {{TagId("player"), "A"}}),
              "Hallo A!");
}

TEST(EqualEntries, AreStoredOnceAndEachOutlastsTheOthers) {
    const Project project(kCopy,
                          {{"a/1.bin", film(1)}, {"a/2.bin", film(1)}, {"b/3.bin", film(1)}});
    for (const Words& names : {Words{"a/1", "a/2", "b/3"}, {"a/2", "b/3"}, {"b/3"}}) {
        const OpenBuild built(project);
        for (const std::string& name : names) {
            EXPECT_EQ(text_of(built.get<Raw>(name).bytes), film(1)) << name;
        }
        EXPECT_LT(size_of(project.output()), 15000);
        project.kiln({"verify"});
        project.remove("assets/" + names[0] + ".bin");
    }
}

TEST(Store, StaysNearItsLimitAndKeepsWhatAnyPlatformUses) {
    const Project project(kCopy + "[build]\nstore-limit = '45 kB'", {{"a.bin", film(0)}});
    project.build({"--platform", "mobile"});
    for (unsigned seed = 1; seed <= 10; ++seed) {
        project.write_source("a.bin", film(seed));
        project.build();
        EXPECT_LE(size_of(project.files(".kiln/store")), 45000) << seed;
    }
    for (const unsigned seed : {9, 0}) {
        project.write_source("a.bin", film(seed));
        EXPECT_THAT(project.build().restored, ElementsAre("assets/a.bin")) << seed;
    }
}

TEST(Clean, RemovesTheResultsThatNoBuildUses) {
    const Project project(kCopy, {{"a.bin", film(1)}});
    project.build();
    project.write_source("a.bin", film(2));
    project.build();
    project.kiln({"clean"});
    EXPECT_EQ(project.files(".kiln/store").size() - project.files(".kiln/store/log").size(), 1);
    project.remove("out");
    EXPECT_THAT(project.build().converted, IsEmpty());
    project.write_source("a.bin", film(1));
    EXPECT_THAT(project.build().converted, ElementsAre("assets/a.bin"));
}

TEST(Clean, OfAllRemovesNothingThatKilnDidNotWrite) {
    const Project project("[variants.demo]", small_game());
    project.build();
    project.build({"--variant", "demo"});
    project.copy("out/desktop", "out/release-1");
    project.write("out/desktop/patch.kpak", "mine");
    project.write(".kiln/store/ab/notes.txt", "mine");
    Files kept = project.output();
    std::erase_if(kept, [](const auto& file) {
        return !file.first.starts_with("release-1/") && file.second != "mine";
    });
    project.kiln({"clean", "--all"});
    EXPECT_TRUE(project.output() == kept);
    EXPECT_EQ(project.files(".kiln/store"), (Files{{"ab/notes.txt", "mine"}}));
    EXPECT_EQ(project.build().converted.size(), 4);
}

}  // namespace
}  // namespace kiln::testing
