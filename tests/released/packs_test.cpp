#include <set>

#include "formats/pack/build_target.h"
#include "kiln/language_buffer.h"
#include "kiln/load_plan.h"
#include "kiln/localized.h"
#include "kiln/raw.h"
#include "kiln/small_mips.h"
#include "kiln/verify.h"
#include "tests/released/release.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

std::vector<std::string_view> names_in(const LoadPlan& plan) {
    std::vector<std::string_view> names;
    for (const PlannedAsset& asset : plan.assets()) {
        names.push_back(asset.entry.name);
    }
    return names;
}

TEST_F(Release01, HoldsThirteenKindsThatAllVerify) {
    std::set<int> kinds{static_cast<int>(Manifest::kKind)};
    for (const Pack& pack : build.packs().packs()) {
        EXPECT_EQ(verify(pack), Error::kNone);
    }
    build.packs().for_each([&](const Entry& entry) { kinds.insert(static_cast<int>(entry.kind)); });
    EXPECT_THAT(kinds, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13));
}

TEST_F(Release01, GivesTheSameEntriesWithNoMemoryMap) {
    Buffer indices(*PackFiles::memory_for_folder(path("packs")) +
                   *PackFiles::memory_for_patch(path("patch.kpak")));
    PackFiles files(indices);
    ASSERT_EQ(files.open(path("packs")), Error::kNone);
    ASSERT_EQ(files.mount_patch(path("patch.kpak")), Error::kNone);
    ASSERT_EQ(build.mount_patch(path("patch.kpak")), Error::kNone);
    build.packs().for_each([&](const Entry& mapped) {
        const FileEntry found = *files.find(mapped.kind, mapped.id);
        Buffer memory(found.size);
        EXPECT_EQ(numbers_of(files.read(found, memory)->bytes), numbers_of(mapped.bytes));
        if (mapped.kind == Kind::kTexture && mapped.storage == Storage::kPlain) {
            EXPECT_EQ(read_small_mips(files.reader(), found, 1, memory)->mip(0).width,
                      open_entry<Texture>(mapped)->width());
        }
    });
}

TEST_F(Release01, ManifestListsTheLanguagesAndWhatTheyNeed) {
    const Manifest& manifest = build.manifest();
    ASSERT_EQ(manifest.language_count(), 2);
    EXPECT_EQ(manifest.language(0).tag, "en");
    EXPECT_EQ(manifest.language(1).tag, "pl");
    EXPECT_THAT(std::string(manifest.language(1).file), ::testing::StartsWith("strings-pl-"));
    EXPECT_EQ(manifest.language_buffer_size(),
              std::max(manifest.language(0).size, manifest.language(1).size));
    EXPECT_GE(manifest.format_buffer_size(), sizeof "Fear of the owl");
    EXPECT_GE(manifest.glyph_buffer_size(), std::string_view("Hi AV AAAA!").size());
    EXPECT_GE(manifest.atlas_width(), get<Atlas>("en").width());
    EXPECT_GE(manifest.atlas_height(), get<Atlas>("en").height());
    EXPECT_EQ(manifest.base_build(), 0);
    EXPECT_FALSE(manifest.has_errors());
}

TEST_F(Release01, CompressedEntryUnpacksToItsSource) {
    std::string source;
    for (int line = 0; line < 50; ++line) {
        source += "again\n";
    }
    EXPECT_EQ(build.packs().get(RawId("notes/long")).error(), Error::kCompressed);
    EXPECT_EQ(text_of(get<Raw>("notes/long").bytes), source);
}

TEST_F(Release01, SharedEntryGivesTheBytesOfItsTwin) {
    const Bytes pixels = get<Texture>("art/twin").mip(0).bytes;
    ASSERT_EQ(pixels.size(), 32);
    EXPECT_EQ(pixels.data(), get<Texture>("art/ramp").mip(0).bytes.data());
}

TEST_F(Release01, PatchAddsReplacesAndRemoves) {
    EXPECT_EQ(text_of(get<Raw>("notes/old").bytes), "This note goes.\n");
    EXPECT_EQ(build.packs().get(RawId("notes/new")).error(), Error::kNotFound);

    ASSERT_EQ(build.mount_patch(path("patch.kpak")), Error::kNone);
    EXPECT_EQ(text_of(get<Raw>("notes/new").bytes), "This note comes.\n");
    EXPECT_EQ(build.packs().get(RawId("notes/old")).error(), Error::kNotFound);
    // BC1 starts with a color in 5, 6 and 5 bits, here blue.
    EXPECT_THAT(numbers_of(get<Texture>("art/brick").mip(0).bytes.first(2)), ElementsAre(0x1f, 0));
    EXPECT_EQ(get<Texture>("art/ramp").width(), 4);
    EXPECT_EQ(build.mount_patch(path("patch.kpak")), Error::kOtherBuild);
}

TEST_F(Release01, PatchReplacesOneLanguageAndLeavesTheOther) {
    ASSERT_EQ(build.mount_patch(path("patch.kpak")), Error::kNone);
    EXPECT_EQ(build.manifest().language(0).file, "");
    EXPECT_EQ(build.manifest().language(1).file, "patch.kpak");

    Buffer memory(build.buffer_sizes().language);
    LanguageBuffer strings(memory);
    std::array<char, 32> line{};
    const auto greeting = [&](std::string_view language) {
        EXPECT_EQ(strings.load(build.packs(), LanguageId(language)), Error::kNone);
        return strings.format(LabelId("Greeting"), line, {{TagId("player"), "Ada"}}).text;
    };
    EXPECT_EQ(greeting("pl"), "Witaj Ada!");
    EXPECT_EQ(greeting("en"), "Hi AV Ada!");
}

TEST_F(Release02, PacksAndPatchVerify) {
    ASSERT_EQ(build.mount_patch(path("patch.kpak")), Error::kNone);
    for (const Pack& pack : build.packs().packs()) {
        EXPECT_EQ(verify(pack), Error::kNone);
    }
}

TEST_F(Release02, ManifestNamesItsPlatform) {
    const Bytes file = *map_file(path("packs/kiln.manifest").c_str());
    EXPECT_EQ(formats::recorded_target(*Pack::open(file)), "desktop");
    unmap_file(file);
}

TEST_F(Release02, ManifestMatchesPlayersToItsLanguages) {
    const Manifest& manifest = build.manifest();
    EXPECT_EQ(manifest.match_language("es_AR")->tag, "es-419");
    EXPECT_EQ(manifest.match_language("iw")->tag, "he");
    EXPECT_EQ(manifest.match_language("de").error(), Error::kNotFound);

    const LocalizedPacks local(build.packs(), manifest, LanguageId("es-419"));
    EXPECT_THAT(numbers_of(local.get(TextureId("icons/sign"))->mip(0).bytes),
                ElementsAre(0, 255, 0, 255));
}

TEST_F(Release02, GroupLoadsALevelWithAllThatItRefersTo) {
    Buffer indices(1 << 13);
    PackFiles files(indices);
    ASSERT_EQ(files.open(path("packs")), Error::kNone);
    Buffer list(1 << 12);
    const LoadPlan plan = *LoadPlan::make(files, GroupId("levels/hive"), LanguageId("en"), list);
    EXPECT_THAT(names_in(plan), UnorderedElementsAre("levels/hive", "levels/tiles", "models/banner",
                                                     "models/cloth", "models/twin", "models/mask"));

    Buffer memory(plan.size());
    ASSERT_EQ(plan.read(files.reader(), memory), Error::kNone);
    const LoadedAssets level(plan, memory);
    const Bytes twin = level.get(TextureId("models/twin"))->mip(0).bytes;
    ASSERT_EQ(twin.size(), 64);
    EXPECT_THAT(numbers_of(twin.first(4)), ElementsAre(0, 255, 0, 255));
    EXPECT_EQ(twin.data(), level.get(TextureId("models/mask"))->mip(0).bytes.data());

    ASSERT_EQ(files.mount_patch(path("patch.kpak")), Error::kNone);
    EXPECT_THAT(names_in(*LoadPlan::make(files, GroupId("levels/hive"), LanguageId("en"), list)),
                ::testing::Contains("sounds/rattle"));
}

TEST_F(Release02, AnExpansionsListOfAGroupKeepsWhatAPatchHasAdded) {
    Buffer indices(1 << 14);
    PackFiles files(indices);
    ASSERT_EQ(files.open(path("packs")), Error::kNone);
    ASSERT_EQ(files.mount_patch(path("patch.kpak")), Error::kNone);
    ASSERT_EQ(files.mount_expansion(path("expansion/packs")), Error::kNone);
    Buffer list(1 << 12);
    const LoadPlan plan = *LoadPlan::make(files, GroupId("levels/hive"), LanguageId("en"), list);
    EXPECT_THAT(names_in(plan), ::testing::Contains("sounds/rattle"));

    Buffer memory(plan.size());
    ASSERT_EQ(plan.read(files.reader(), memory), Error::kNone);
    const Bytes cloth = LoadedAssets(plan, memory).get(TextureId("models/cloth"))->mip(0).bytes;
    EXPECT_THAT(numbers_of(cloth.first(4)), ElementsAre(0, 255, 0, 255));
}

TEST_F(Release02, PatchAddsReplacesAndRemoves) {
    ASSERT_EQ(build.mount_patch(path("patch.kpak")), Error::kNone);
    EXPECT_THAT(numbers_of(get<Texture>("art/new").mip(0).bytes), ElementsAre(0, 255, 0, 255));
    EXPECT_THAT(numbers_of(get<Texture>("art/ground").mip(0, 1).bytes.first(4)),
                ElementsAre(0, 0, 255, 255));
    EXPECT_EQ(build.packs().get(TextureId("art/glow")).error(), Error::kNotFound);
    EXPECT_EQ(build.manifest().match_language("es_AR")->file, "patch.kpak");
}

}  // namespace
}  // namespace kiln::testing
