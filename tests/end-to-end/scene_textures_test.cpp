#include "kiln/texture.h"
#include "tests/project/built_scene.h"
#include "tests/support/fbx_samples.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Painted {
    Painted(const std::string& slot, const std::string& path)
        : node(file.node("box")), texture(file.texture(node, slot, path)) {
        add_square(file, node);
    }

    void add_video(FbxRecords properties, FbxRecords children) {
        file.connect(file.add("Video", "", "Clip", std::move(properties), std::move(children)),
                     texture);
    }

    FbxFile file;
    FbxId node;
    FbxId texture;
};

std::string_view texture_of(const BuiltScene& built) {
    return built.scene.material_texture(0, 0).name;
}

TEST(SceneTextures, AreFoundAnywhereByFileNameAndAddingOneFixesTheScene) {
    BuiltScene built(Files{
        {"a/box.fbx", Painted("DiffuseColor", R"(C:\Users\art\Maps\WOOD.psd)").file.ascii()}});
    EXPECT_THAT(built.build.faults, ElementsAre("texture-missing a/box.fbx"));
    EXPECT_EQ(texture_or_placeholder(built.packs(), built.scene.material_texture(0, 0).id).width(),
              2);

    const auto add = [&](const std::string& path) {
        built.project.write_source(path, png(noise(1)));
        built.rebuild();
    };
    add("x/deep/Wood.png");
    EXPECT_THAT(built.build.faults, IsEmpty());
    EXPECT_EQ(texture_of(built), "x/deep/wood");
    EXPECT_THAT(built.project.build().converted, IsEmpty());

    add("y/wood.png");
    EXPECT_THAT(built.build.faults, ElementsAre("texture-ambiguous a/box.fbx"));
    EXPECT_THAT(built.build.messages, HasSubstr("assets/x/deep/Wood.png or assets/y/wood.png"));

    add("z/maps/wood.png");
    EXPECT_EQ(texture_of(built), "z/maps/wood");
}

TEST(SceneTextures, UsedAsNormalMapsAreNotColorUnlessARuleSaysSo) {
    const Files files{{"a.fbx", Painted("NormalMap", "bumps.png").file.ascii()},
                      {"b.fbx", Painted("DiffuseColor", "bumps.png").file.ascii()},
                      {"bumps.png", png(noise(1))}};
    const auto usage = [](const BuiltScene& it) {
        return it.packs().get(TextureId("bumps"))->usage();
    };
    BuiltScene built(files);
    EXPECT_EQ(usage(built), TextureUsage::kNormal);
    EXPECT_EQ(usage(BuiltScene(files, "usage = 'color'")), TextureUsage::kColor);
    built.project.remove("assets/a.fbx");
    built.rebuild();
    EXPECT_EQ(usage(built), TextureUsage::kColor);
}

TEST(SceneTextures, ThatAreEmbeddedBecomeTexturesUnderTheRules) {
    Painted painted("NormalMap", R"(D:\Skin.png)");
    painted.add_video(
        {}, {{"RelativeFilename", {R"(D:\Skin.png)"}}, {"Content", {FbxBytes{png(noise(1))}}}});
    for (const std::string& fbx : {painted.file.ascii(), painted.file.binary()}) {
        const BuiltScene built(fbx, "mips = false\nformat = 'rgba8'");
        EXPECT_THAT(built.build.faults, IsEmpty());
        EXPECT_EQ(texture_of(built), "a:skin");
        EXPECT_EQ(built.project.image("a:skin").pixels, noise(1).pixels);
        EXPECT_EQ(built.packs().get(TextureId("a:skin"))->usage(), TextureUsage::kNormal);
        EXPECT_EQ(built.packs().get(TextureId("a:skin"))->mip_count(), 1);
        built.project.run({"kiln-scene", "assets/a.fbx", "-o", "a.kpak"});
        EXPECT_THAT(built.project.kiln({"list", "--pack", "a.kpak"}), HasSubstr("a:skin"));
    }
}

TEST(SceneTextures, ThatAreSequencesBringAllTheirFramesInOrder) {
    Painted painted("DiffuseColor", "fire.9.png");
    painted.add_video({fbx_choice("ImageSequence", 1)}, {});
    const std::string image = png(noise(1));
    BuiltScene built(Files{{"a.fbx", painted.file.ascii()},
                           {"fire.10.png", image},
                           {"fire.9.png", image},
                           {"fire.9b.png", image}});
    built.project.write_source("fire.7.png", image);
    built.rebuild();
    EXPECT_THAT(built.scene.material_texture(0, 0).frames,
                ElementsAre(TextureId("fire.7"), TextureId("fire.9"), TextureId("fire.10")));
}

TEST(SceneTextures, ThatAreSequencesKeepTheirSpriteWhereTheSceneIsARoot) {
    Painted painted("DiffuseColor", "fire1.png");
    painted.add_video({fbx_choice("ImageSequence", 1)}, {});
    const Project project("[build]\nroots = 'a'\n", {{"a.fbx", painted.file.ascii()},
                                                     {"fire1.png", png(noise(1))},
                                                     {"fire2.png", png(noise(2))}});
    EXPECT_THAT(project.build().faults, ::testing::IsEmpty());
    EXPECT_THAT(project.names("sprite"), ElementsAre("fire"));
}

}  // namespace
}  // namespace kiln::testing
