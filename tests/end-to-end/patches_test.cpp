// What players get after the release: patches and expansions.
#include <gmock/gmock.h>

#include <random>

#include "formats/bytes/buffer.h"
#include "kiln/language_buffer.h"
#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string kCopyRule = "[[rule]]\nmatch = '**/*.bin'\ncopy = true\n";

/// Builds, and keeps a copy of the output under this name.
void release(const Project& project, const std::string& name) {
    ASSERT_EQ(project.build().status, 0);
    project.copy("out/desktop", name);
}

class Game {
public:
    Game(const Project& project, const std::string& folder) {
        EXPECT_EQ(build.open(project.path(folder)), Error::kNone);
    }

    /// Each asset's bytes, by its kind and name.
    Files assets() const {
        Files found;
        build.packs().for_each([&](const Entry& entry) {
            if (entry.kind != Kind::kManifest) {
                found[describe(entry.kind) + (" " + std::string(entry.name))] =
                    text_of(entry.bytes);
            }
        });
        return found;
    }

    std::string text(const std::string& language, const std::string& label) const {
        Buffer memory(1 << 16);
        LanguageBuffer strings(memory);
        std::array<char, 64> line{};
        EXPECT_EQ(strings.load(build.packs(), LanguageId(language)), Error::kNone);
        const Formatted text = strings.format(LabelId(label), line);
        return text.error == Error::kNone ? std::string(text.text) : describe(text.error);
    }

    std::array<Pack, 32> slots;
    MappedPacks build{slots};
};

TEST(Patches, HoldOnlyWhatChangedOrWentAndNotWhatWasRenamed) {
    Files sources = small_game();
    sources["film.bin"] = tga(noise(3, 100, 100));
    sources["music.bin"] = tga(noise(4, 100, 100));
    const Project project(kCopyRule + kRaw, sources);
    release(project, "v1");
    project.write_source("walls/brick.tga", tga(noise(5)));
    project.write_source("strings/fr.xml", sheet({{"Greeting", "Salut <player>!"}}));
    project.remove("assets/ui/logo.png");
    project.rename("assets/music.bin", "assets/tune.bin");
    release(project, "v2");
    EXPECT_THAT(project.run({"kiln", "patch", "v1", "v2", "-o", "1.kpak"}).errors,
                HasSubstr("2 added, 1 changed and 2 removed"));
    EXPECT_LT(project.read("1.kpak").size(), 3000);

    Game game(project, "v1");
    ASSERT_EQ(game.build.mount_patch(project.path("1.kpak")), Error::kNone);
    EXPECT_TRUE(game.assets() == Game(project, "v2").assets());
    EXPECT_EQ(game.build.manifest().match_language("fr_CA")->tag, "fr");

    const Words mounted{"--pack", "v1", "--mount", "1.kpak"};
    EXPECT_EQ(project.image("walls/brick", mounted).pixels, noise(5).pixels);
    EXPECT_THAT(project.kiln({"list", "--pack", "v1", "--mount", "1.kpak"}),
                Not(::testing::AnyOf(HasSubstr("logo"), HasSubstr("manifest"))));
    project.kiln({"verify", "--pack", "v1", "--mount", "1.kpak"});
    project.kiln({"verify", "--pack", "1.kpak"});
}

/// Few names and few contents, so that entries come back, swap and share in every way.
void change_at_random(const Project& project, std::mt19937& random) {
    const std::string name = std::to_string(random() % 4) + ".bin";
    const std::string content(100, static_cast<char>('a' + random() % 3));
    switch (random() % 6) {
        case 0: project.remove("assets/" + name); break;
        case 1: project.write_source("strings/en.xml", sheet({{"A", content}})); break;
        default: project.write_source(name, content);
    }
}

TEST(Patches, InAChainGiveEachReleaseInTurn) {
    const Project project(kCopyRule);
    std::mt19937 random(1);
    release(project, "0");
    Game game(project, "0");
    for (int number = 1; number <= 12; ++number) {
        for (int count = 0; count < 3; ++count) {
            change_at_random(project, random);
        }
        const std::string now = std::to_string(number);
        release(project, now);
        project.kiln({"patch", std::to_string(number - 1), now, "-o", now + ".kpak"});
        ASSERT_EQ(game.build.mount_patch(project.path(now + ".kpak")), Error::kNone);
        ASSERT_EQ(game.assets(), Game(project, now).assets()) << number;
    }
}

TEST(Patches, AreRefusedByAnotherBuildAndOverwriteOnlyPatches) {
    const Project project(kCopyRule, {{"a.bin", "1"}});
    release(project, "v1");
    project.write_source("a.bin", "2");
    release(project, "v2");
    for (int round = 0; round < 2; ++round) {
        project.kiln({"patch", "v1", "v2", "-o", "1.kpak"});
    }
    Game game(project, "v2");
    EXPECT_EQ(game.build.mount_patch(project.path("1.kpak")), Error::kOtherBuild);
    EXPECT_EQ(game.build.mount_patch(project.path("2.kpak")), Error::kNotFound);
    EXPECT_EQ(game.assets(), (Files{{"raw a", "2"}}));
    EXPECT_EQ(project.run({"kiln", "patch", "v1", "v2", "-o", "v1/kiln.manifest"}).status, 2);
    EXPECT_EQ(project.run({"kiln", "patch", "v0", "v2", "-o", "0.kpak"}).status, 2);
}

TEST(Patches, AreNotMadeToABuildWithErrorsNorNamedAsItsPacks) {
    const Project project("", small_game());
    release(project, "v1");
    EXPECT_EQ(project.run({"kiln", "patch", "v1", "v1", "-o", "p-2026123117480000.kpak"}).status,
              2);
    project.write_source("ui/logo.png", "junk");
    project.build({"--keep-going"});
    const Words call{"kiln", "patch", "v1", "out/desktop", "-o", "1.kpak"};
    EXPECT_THAT(project.run(call).errors, HasSubstr("published in spite of errors"));
    EXPECT_THAT(project.run({"kiln", "verify"}).errors, HasSubstr("do not ship it"));
    project.remove("assets/ui/logo.png");
    project.build({"--keep-going"});
    EXPECT_EQ(project.run(call).status, 0);
}

class Expansions : public ::testing::Test {
protected:
    void SetUp() override {
        release(base, "v1");
        release(more, "v1");
    }

    Project base{kCopyRule,
                 {{"sword.bin", "iron"},
                  {"shield.bin", "oak"},
                  {"strings/en.xml", sheet({{"Title", "Keep"}, {"Quit", "Quit"}})},
                  {"strings/de.xml", sheet({{"Title", "Burg"}, {"Quit", "Ende"}})}}};
    Project more{kCopyRule,
                 {{"sword.bin", "gold"},
                  {"ship.bin", "sail"},
                  {"strings/en.xml", sheet({{"Title", "Keep II"}, {"Sea", "Sea"}})},
                  {"strings/de.xml", sheet({{"Title", "Burg II"}, {"Sea", "Meer"}})}}};
};

TEST_F(Expansions, AddAndReplaceAssetsAndStrings) {
    Game game(base, "v1");
    ASSERT_EQ(game.build.mount_expansion(more.path("v1")), Error::kNone);
    Files assets = game.assets();
    EXPECT_EQ(assets["raw sword"] + assets["raw shield"] + assets["raw ship"], "goldoaksail");
    EXPECT_EQ(game.text("de", "title"), "Burg II");
    EXPECT_EQ(game.text("de", "sea"), "Meer");
    EXPECT_EQ(game.text("de", "quit"), "Ende");

    EXPECT_EQ(base.kiln({"text", "--mount", more.path("v1"), "de", "Quit"}), "Ende\n");
    const std::string all = base.kiln({"text", "de", "--json", "--mount", more.path("v1")});
    EXPECT_THAT(all, ::testing::AllOf(HasSubstr("Burg II"), HasSubstr("Meer"), HasSubstr("Ende"),
                                      Not(HasSubstr("\"Burg\""))));
}

TEST_F(Expansions, TakePatchesOfTheirOwnOverAPatchedGame) {
    base.write_source("strings/de.xml", sheet({{"Title", "Feste"}, {"Quit", "Schluss"}}));
    more.write_source("strings/en.xml", sheet({{"Sea", "Sea"}}));
    more.write_source("strings/de.xml", sheet({{"Sea", "See"}}));
    more.remove("assets/sword.bin");
    for (const Project* project : {&base, &more}) {
        release(*project, "v2");
        project->kiln({"patch", "v1", "v2", "-o", "1.kpak"});
    }
    Game game(base, "v1");
    ASSERT_EQ(game.build.mount_patch(base.path("1.kpak")), Error::kNone);
    ASSERT_EQ(game.build.mount_expansion(more.path("v1")), Error::kNone);
    ASSERT_EQ(game.build.mount_patch(more.path("1.kpak")), Error::kNone);
    EXPECT_EQ(game.assets()["raw sword"], "iron");
    EXPECT_EQ(game.text("de", "title"), "Feste");
    EXPECT_EQ(game.text("de", "sea"), "See");
    EXPECT_EQ(game.build.manifest().build(), Game(base, "v2").build.manifest().build());
}

TEST_F(Expansions, RaiseTheSizesOfTheBuffers) {
    const std::string long_text(300, 'a');
    more.write_source("strings/de.xml", sheet({{"Title", "Burg II"}, {"Sea", long_text}}));
    release(more, "v2");
    Game game(base, "v1");
    EXPECT_EQ(*MappedPacks::slots_needed(base.path("v1")), game.build.packs().packs().size());
    ASSERT_EQ(game.build.mount_expansion(more.path("v2")), Error::kNone);

    Buffer memory(game.build.buffer_sizes().language);
    std::vector<char> line(game.build.buffer_sizes().format);
    LanguageBuffer strings(memory);
    ASSERT_EQ(strings.load(game.build.packs(), LanguageId("de")), Error::kNone);
    EXPECT_EQ(strings.format(LabelId("sea"), line).text, long_text);
}

TEST_F(Expansions, ThatAreNotWholeChangeNothing) {
    more.remove("v1/" + more.files("v1").lower_bound("strings-en-")->first);
    Game game(base, "v1");
    EXPECT_EQ(game.build.mount_expansion(more.path("v1")), Error::kNotFound);
    EXPECT_TRUE(game.assets() == Game(base, "v1").assets());
}

}  // namespace
}  // namespace kiln::testing
