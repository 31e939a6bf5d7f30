// What the packs take, and may take.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A copy is packed at just its size, and an image at four bytes a pixel and a small header.
const std::string kExact = kRaw + "mips = false\n[[rule]]\nmatch = '**/*.bin'\ncopy = true\n";

std::string scene_with(const std::string& material) {
    return "mtllib " + material + "\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
}

class Budgets : public ::testing::Test {
protected:
    Build build_with(const std::string& budget, const Words& options = {}) const {
        project.write("kiln.toml", kExact + "[variants.demo]\nexclude = 'levels'\n" +
                                       "[budgets.mine]\n" + budget);
        return project.build(options);
    }

    Project project{"",
                    {{"films/long.bin", std::string(3000, 'a')},
                     {"films/short.bin", std::string(1000, 'b')},
                     {"walls/stone.tga", tga(noise(1, 50, 50))},
                     {"walls/sign@de.tga", tga(noise(2, 25, 20))},
                     {"levels/keep.obj", scene_with("keep.mtl")},
                     {"levels/keep.mtl", "newmtl m\nmap_Kd ../walls/stone.tga\n"},
                     {"levels/yard.obj", scene_with("yard.mtl")},
                     {"levels/yard.mtl", "newmtl m\n"},
                     {"strings/en.xml", sheet({{"Greeting", "Hello"}})},
                     {"strings/de.xml", sheet({{"Greeting", "Hallo"}})}}};
};

TEST_F(Budgets, ForAPackHoldToTheByteAndListTheLargestFirst) {
    EXPECT_THAT(build_with("pack = 'films'\nlimit = '4 kB'").faults, IsEmpty());
    const Files good = project.output();
    project.write_source("films/short.bin", std::string(1001, 'b'));
    const Build over = project.build();
    EXPECT_THAT(over.faults, ElementsAre("budget-exceeded kiln.toml"));
    EXPECT_EQ(over.messages,
              "the pack \"films\" takes 4.00 kB, which is 1 B over [budgets.mine]; the largest are "
              "films/long (3.00 kB), films/short (1.00 kB)\n");
    EXPECT_TRUE(project.output() == good);
}

TEST_F(Budgets, ForALevelCountAllThatItRefersTo) {
    const Build build = build_with("level = 'levels/*'\nlimit = 9000");
    EXPECT_THAT(build.faults, ElementsAre("budget-exceeded levels/keep.obj"));
    EXPECT_THAT(build.messages, AllOf(HasSubstr("are walls/stone (10."), Not(HasSubstr("sign"))));
}

TEST_F(Budgets, ForAKindCountOnlyThat) {
    EXPECT_THAT(build_with("kind = 'raw'\nlimit = 4000").faults, IsEmpty());
    EXPECT_THAT(build_with("kind = 'texture'\nlimit = 4000").messages,
                AllOf(HasSubstr("the kind \"texture\""), Not(HasSubstr("films"))));
}

TEST_F(Budgets, ForALanguageCountItsStringsAndItsOwnImages) {
    const Build build = build_with("language = '*'\nlimit = 2000");
    EXPECT_THAT(build.faults, ElementsAre("budget-exceeded kiln.toml"));
    EXPECT_THAT(build.messages,
                ContainsRegex("language \"de\".* are walls/sign@de .*, de's strings "));
}

TEST_F(Budgets, HoldOnlyForTheirPlatformAndVariant) {
    EXPECT_EQ(build_with("platform = 'mobile'\nlimit = 1").status, 0);
    EXPECT_EQ(project.build({"--platform", "mobile"}).status, 1);
    EXPECT_EQ(build_with("variant = 'demo'\nlimit = 1").status, 0);
    EXPECT_EQ(project.build({"--variant", "demo"}).status, 1);
}

TEST_F(Budgets, ThatMatchNothingWarnUnlessAVariantLeftItOut) {
    EXPECT_THAT(build_with("level = 'lveels/*'\nlimit = 1").faults,
                ElementsAre("rule-unused kiln.toml"));
    EXPECT_THAT(build_with("level = 'levels/*'\nlimit = 1", {"--variant", "demo"}).faults,
                IsEmpty());
}

TEST_F(Budgets, ReachTheFilesInNoFolder) {
    project.write_source("loose.bin", std::string(2000, 'c'));
    EXPECT_THAT(build_with("pack = 'assets'\nlimit = 1999").messages, HasSubstr("loose"));
}

TEST_F(Budgets, ForAMisspeltPlatformAreRefused) {
    project.write("kiln.toml",
                  "platforms = 'desktop'\n[budgets.a]\nlimit = 1\nplatform = 'dekstop'");
    EXPECT_THAT(project.run({"kiln", "build"}).errors,
                AllOf(HasSubstr("kiln.toml:2"), HasSubstr("did you mean \"desktop\"")));
}

TEST(Stats, CountNoSourceThatIsLeftOut) {
    const Project project(kExact + "[build]\nroots = 'a'", {{"a.bin", std::string(3000, 'a')},
                                                            {"b.bin", std::string(9000, 'b')},
                                                            {"c.tga", tga(noise(1))}});
    project.build();
    EXPECT_THAT(project.kiln({"stats", "--json"}),
                AllOf(HasSubstr(R"("kind":"raw","count":1,"source_bytes":3000,)"),
                      Not(HasSubstr("texture"))));
}

TEST(Stats, TableCountSourceSizePackedSizeAndSavingByKind) {
    const Project project(kExact + "[[rule]]\nmatch = 'b.bin'\ncompress = true", small_game());
    project.write_source("a.bin", std::string(3000, 'a'));
    project.write_source("b.bin", std::string(9000, 'b'));
    EXPECT_EQ(project.run({"kiln", "stats"}).status, 2);
    project.build();
    EXPECT_THAT(project.kiln({"stats"}), ContainsRegex("\nraw +2 +12.0 kB +3.0. kB +75%\n"));

    std::map<std::string, nlohmann::json> by_kind;
    std::size_t source_bytes = 0;
    for (const nlohmann::json& row : nlohmann::json::parse(project.kiln({"stats", "--json"}))) {
        by_kind[row.at("kind")] = row;
        source_bytes += row.at("source_bytes").get<std::size_t>();
    }
    std::size_t wanted = 0;
    for (const auto& [name, content] : project.files("assets")) {
        wanted += content.size();
    }
    EXPECT_NEAR(static_cast<double>(source_bytes), static_cast<double>(wanted), 2);
    EXPECT_EQ(by_kind["strings"].at("count"), 2);
    EXPECT_EQ(by_kind["texture"].at("source_bytes"), tga(noise(1)).size() + png(noise(2)).size());
}

}  // namespace
}  // namespace kiln::testing
