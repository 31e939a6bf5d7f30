// Scenes, from the artist's file to what the loader gives.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl wood\nf 1 2 3\n";

// The expected places follow from the bones and the walk in sample-project/art/make_hero.py.
TEST(Scenes, AnFbxCharacterStandsAndWalksInMeters) {
    const Project project(
        "", {{"hero.fbx", sample_source("characters/hero.fbx")}, {"hero.png", png(noise(1))}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.names("clip"), ElementsAre("hero:idle", "hero:strike", "hero:walk"));

    const std::string knee = "|rig|hips|left_thigh|left_shin";
    const Vec3 bound = project.node_places("hero", {"--pose", "bind"}).at(knee);
    EXPECT_NEAR(std::hypot(bound.x - 0.11, bound.y - 0.48, bound.z), 0, 1e-4);
    const Vec3 stepping =
        project.node_places("hero", {"--clip", "walk", "--time", "0.25"}).at(knee);
    // The left foot has just landed: the knee is a thigh from the hip, and a shin from the foot.
    EXPECT_NEAR(length(stepping - Vec3{0.1F, 0.78F, 0.425F}), 0.42, 2e-3);
    EXPECT_NEAR(length(stepping - Vec3{0.11F, 0, 0.85F}), 0.48, 2e-3);
}

TEST(Scenes, SideFilesAreDependenciesEvenWhileTheyAreMissing) {
    const Project project("", {{"props/crate.obj", "mtllib crate.mtl\n" + kTriangle}});
    project.build();
    project.write_source("props/crate.mtl", "newmtl wood\nmap_Kd C:\\art\\Textures\\Wood.PSD\n");
    EXPECT_THAT(project.build().faults, ElementsAre("texture-missing props/crate.obj"));
    EXPECT_THAT(project.kiln({"why", "props/crate"}),
                HasSubstr("assets/props/crate.mtl was added"));

    project.write_source("textures/wood.png", png(noise(1)));
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.kiln({"deps", "assets/props/crate.obj"}),
              "assets/props/crate.mtl\nassets/textures/wood.png\n");
    EXPECT_EQ(project.kiln({"deps", "--reverse", "props/crate.mtl"}), "assets/props/crate.obj\n");

    project.write_source("textures/wood.png", png(noise(2)));
    EXPECT_THAT(project.build().converted, ElementsAre("assets/textures/wood.png"));
}

TEST(Scenes, CannotPullInAFileFromOutsideTheProject) {
    const Project other("", {{"a.mtl", "newmtl wood\nmap_Kd private.png\n"}});
    const Project project(
        "", {{"crate.obj", "mtllib " + other.path("assets/a.mtl") + "\n" + kTriangle}});
    EXPECT_THAT(project.build().messages, ::testing::Not(HasSubstr("private")));
}

TEST(Scenes, EqualVerticesAreMerged) {
    const Project project(
        "", {{"quad.obj", "v 1 1 0\n" + kTriangle.substr(0, 24) + "f 2 3 1\nf 2 1 4\n"}});
    project.build();
    project.kiln({"extract", "quad", "-o", "quad.obj"});
    const std::string obj = project.read("quad.obj");
    EXPECT_EQ(std::ranges::count(obj, 'n'), 4) << obj;
    EXPECT_THAT(obj, HasSubstr("vn 0 0 1\n"));
}

TEST(Scenes, ABrokenOneGetsAPlaceholder) {
    const Project project("", {{"hero.fbx", sample_source("characters/hero.fbx").substr(0, 9000)}});
    EXPECT_THAT(project.build({"--keep-going"}).faults, ElementsAre("file-unreadable hero.fbx"));
    EXPECT_TRUE(project.node_places("hero").contains("|placeholder"));
}

const std::string kTriangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

TEST(Scenes, FindTheirSideFilesAsWindowsWouldAndTellOfAMissingOne) {
    const Project project(
        "", {{"a.obj", "mtllib Sub\\Paint.MTL\n" + kTriangleObj}, {"sub/paint.mtl", "newmtl m\n"}});
    EXPECT_THAT(project.build().messages, ::testing::IsEmpty());
    project.remove("assets/sub");
    EXPECT_THAT(project.build().messages, HasSubstr("Paint.MTL, which is not in the project"));
}

TEST(Scenes, NeverTakeAnIgnoredImage) {
    const Project project("ignore = '**/*.psd'",
                          {{"m/a.obj", "mtllib a.mtl\nusemtl m\n" + kTriangleObj},
                           {"m/a.mtl", "newmtl m\nmap_Kd tex/wood.psd\n"},
                           {"m/tex/wood.psd", "x"},
                           {"tex/wood.tga", tga(noise(1))}});
    EXPECT_THAT(project.build().messages, ::testing::IsEmpty());
}

TEST(Scenes, ThatAreEmptyOrNotNumbersAreRefused) {
    const Project project("", {{"a.obj", "v nan 0 0\n" + kTriangleObj},
                               {"b.obj", "# Only a note about the model\n"}});
    EXPECT_THAT(project.build().faults,
                ::testing::ElementsAre("file-unreadable a.obj", "file-unreadable b.obj"));
    EXPECT_THAT(project.kiln({"why", "a"}), HasSubstr("without success"));
}

TEST(Scenes, ThatAreTinyAndAskForMuchAreRefusedAlikeUnderACapOnMemory) {
    KILN_SKIP_WITHOUT_UNIX();
    std::string doubled;
    for (int level = 0; level < 30; ++level) {
        const std::string next = "<instance_node url='#n" + std::to_string(level + 1) + "'/>";
        doubled.append("<node id='n").append(std::to_string(level)).append("'>");
        doubled.append(next).append(next).append("</node>");
    }
    std::string nested;
    for (int level = 0; level < 100'000; ++level) {
        nested += level < 50'000 ? "<node>" : "</node>";
    }
    const auto collada = [](const std::string& nodes) {
        return "<COLLADA><library_visual_scenes><visual_scene>" + nodes +
               "</visual_scene></library_visual_scenes></COLLADA>";
    };
    const Files sources{
        {"a.dae", collada(doubled + "<node id='n30'/>")},
        {"b.dae", collada(nested)},
        {"c.ply",
         "ply\nformat ascii 1.0\nelement vertex 30000000\nproperty float x\nend_header\n0\n"},
        {"d.stl", std::string(80, ' ') + std::string("\x80\x96\x98\0", 4)}};
    const Project capped("", sources);
    capped.shell("ulimit -v 1000000 && exec \"$0\" build -j 1");
    const Build build = capped.build();
    EXPECT_THAT(build.converted, IsEmpty());
    EXPECT_THAT(build.faults,
                ::testing::AllOf(::testing::SizeIs(sources.size()),
                                 ::testing::Each(::testing::StartsWith("file-unreadable"))));
    EXPECT_EQ(Project("", sources).build().messages, build.messages);
}

TEST(Rules, ThatNearlyMatchAreReported) {
    const Project project("rule = [{match = 'walls'}, {match = '*.tga'}, {match = 'later/*'}]",
                          {{"walls/body.part/a.tga", tga(noise(1))}});
    EXPECT_EQ(project.build().messages,
              "\"*.tga\" matches no file; did you mean \"**/*.tga\"?\n"
              "\"walls\" matches no file; did you mean \"walls/**\"?\n");
    EXPECT_THAT(project.names("texture"), ::testing::ElementsAre("walls/body.part/a"));
}

}  // namespace
}  // namespace kiln::testing
