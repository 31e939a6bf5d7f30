// A demo beside the full game.
#include <gmock/gmock.h>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const Words kDemo{"--variant", "demo"};

TEST(Variants, LeaveSourcesOutAndShareTheStepsThatDoNotDiffer) {
    Files sources = small_game();
    sources["secret/boss.tga"] = tga(noise(3));
    const Project project(kRaw + R"(
        [[rule]]
        match = 'ui/**'
        variant = 'demo'
        max-size = 4
        [variants.demo]
        exclude = ['secret', 'strings/de.xml'])",
                          sources);
    project.build();
    const Files full = project.files("out/desktop");
    const Build demo = project.build(kDemo);
    EXPECT_THAT(demo.faults, IsEmpty());
    EXPECT_THAT(demo.converted, ElementsAre("assets/ui/logo.png"));
    EXPECT_EQ(project.image("ui/logo", kDemo).width, 4);
    EXPECT_EQ(project.run({"kiln", "text", "de", "Greeting", "--variant", "demo"}).status, 2);
    for (const auto& [name, content] : project.output()) {
        EXPECT_TRUE(name.starts_with("desktop/") || content.find("boss") == std::string::npos);
    }
    EXPECT_TRUE(project.files("out/desktop") == full);
    EXPECT_THAT(project.build().converted, IsEmpty());
}

TEST(Variants, CanListWhatTheyHave) {
    const Project project("[variants.demo]\ninclude = ['walls/**', 'strings']", small_game());
    project.build(kDemo);
    const std::string list = project.kiln({"list", "--pack", "out/desktop.demo"});
    EXPECT_THAT(list, HasSubstr("walls/brick"));
    EXPECT_THAT(list, Not(HasSubstr("ui/logo")));
}

TEST(Variants, ReportAReferenceToWhatTheyLeaveOut) {
    Files sources = small_game();
    sources["tables/units.csv"] = "Id,Icon\nid,texture\nwolf,ui/logo\n";
    sources["crate.obj"] = "mtllib crate.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    sources["crate.mtl"] = "newmtl m\nmap_Kd ui/logo.png\n";
    const Project project("[variants.demo]\nexclude = 'ui'", sources);
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.build(kDemo).faults,
                ElementsAre("texture-missing crate.obj", "asset-missing tables/units.csv:B3"));
}

TEST(Variants, WarnOfAPatternThatMatchesNothing) {
    const Project project("[variants.demo]\nexclude = ['ui', 'wals', 'walls/brick']", small_game());
    const Build build = project.build({"--variant", "demo"});
    EXPECT_EQ(build.messages,
              "\"walls/brick\" matches no file; did you mean \"walls/brick.*\"?\n"
              "\"wals\" matches no file\n");
}

TEST(Variants, AMisspeltOneIsAWrongCall) {
    const Project project("[variants.demo]", small_game());
    const Ran ran = project.run({"kiln", "build", "--variant", "dmeo"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, HasSubstr("demo"));
    project.write("kiln.toml", "[variants.demo]\n[[rule]]\nmatch = '**'\nvariant = 'dmeo'");
    EXPECT_THAT(project.run({"kiln", "build"}).errors, HasSubstr("has no [variants.dmeo]"));
}

}  // namespace
}  // namespace kiln::testing
