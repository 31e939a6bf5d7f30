// Maya scenes, from the file to the loader. Expected places are worked out by hand.
#include <cmath>

#include "kiln/texture.h"
#include "tests/project/built_scene.h"
#include "tests/support/maya_file.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Files scene_of(const std::string& statements) { return {{"a.ma", maya_file(statements)}}; }

const std::string kSquare =
    R"(setAttr ".vt[0:3]" 0 0 0 1 0 0 1 1 0 0 1 0; setAttr ".ed[0:4]" 0 1 0 1 2 0 2 0 0 2 3 0 3 0 0;
    setAttr ".uvst[0].uvsp[0:1]" -type "float2" 0.25 0.25 1 1;
    setAttr ".fc[0:1]" -type "polyFaces" f 3 0 1 2 mu 0 3 0 0 0 f 3 -3 3 4 mu 0 3 1 1 1;)";

/// From 0 to `end` in the first second.
std::string keyed(const std::string& plug, const std::string& kind, int end) {
    const std::string name = "curve" + std::to_string(std::hash<std::string>()(plug));
    return "createNode animCurveT" + kind + " -n \"" + name +
           R"("; setAttr ".tan" 2; setAttr ".ktv[0:1]" 0 0 24 )" + std::to_string(end) +
           "; connectAttr \"" + name + ".o\" \"" + plug + "\";\n";
}

TEST(Maya, TransformsHaveTheirPivotsOrientsAndWaysToInherit) {
    const BuiltScene built(scene_of(R"(
        createNode transform -n "door"; setAttr ".r" -type "double3" 0 0 90; setAttr ".rp" -type "double3" 1 0 0;
        createNode transform -n "zyx"; setAttr ".r" -type "double3" 90 90 0; setAttr ".ro" 5;
        createNode joint -n "wide"; setAttr ".sx" 3;
        createNode joint -n "arm" -p "wide"; setAttr ".tx" 1; setAttr ".jo" -type "double3" 0 0 90; connectAttr "wide.s" "arm.is";
        createNode transform -n "free" -p "wide"; setAttr ".it" no; setAttr ".tx" 1;
        createNode transform -n "offset"; setAttr ".opm" -type "matrix" 2 0 0 0 0 2 0 0 0 0 2 0 0 500 0 1; setAttr ".tx" 1;
        createNode transform -n "held"; setAttr ".tx" 9; setAttr ".xtxl" 2; setAttr ".xtxe" yes;)"));
    EXPECT_THAT(built.build.messages, IsEmpty());
    EXPECT_THAT(built.place("door"), is_near({1, -1, 0}));
    EXPECT_THAT(built.place("zyx", {0, 1, 0}), is_near({0, 0, 1}));
    EXPECT_THAT(built.place("arm", {1, 1, 0}), is_near({2, 1, 0}));
    EXPECT_THAT(built.place("free", {1, 0, 0}), is_near({2, 0, 0}));
    EXPECT_THAT(built.place("offset"), is_near({2, 5, 0}));
    EXPECT_THAT(built.place("held"), is_near({2, 0, 0}));
}

TEST(Maya, ANodeThatDoesNotInheritIsUntouchedByAParentThatSquashes) {
    BuiltScene built(scene_of(R"(
        createNode transform -n "rig"; setAttr ".rz" 30; setAttr ".v" no;
        createNode transform -n "body" -p "rig"; setAttr ".it" no; setAttr ".tx" 1;)" +
                              keyed("rig.sx", "U", 3)));
    EXPECT_THAT(built.at(0.5F).place("body", {1, 1, 0}), is_near({2, 1, 0}));
    EXPECT_TRUE(built.scene.node(*built.scene.find_node(NodeId("body"))).is_hidden);
}

TEST(Maya, AnAnimatedShearIsRefused) {
    const Project project("",
                          scene_of(maya_primitive("box", "polyCube") + keyed("box.shxy", "U", 1)));
    EXPECT_THAT(project.build().messages, HasSubstr("\"box\" is sheared"));
}

TEST(Maya, AMeshHidesInEachWayThatMayaHas) {
    for (const std::string way : {R"(setAttr "boxShape.v" no;)", R"(setAttr "box.lodv" no;)",
                                  R"(setAttr "box.ove" yes; setAttr "box.ovv" no;)"}) {
        const BuiltScene built(scene_of(maya_primitive("box", "polyCube") + way));
        EXPECT_TRUE(built.scene.node(built.scene.instances()[0].node).is_hidden) << way;
    }
}

TEST(Maya, AReferenceIsFoundByItsFoldersAndBringsItsOwnTextures) {
    const std::string rig = maya_primitive("box", "polyCube") + R"(
        setAttr "boxShape.aal" -type "attributeAlias" 2 "corner" "pnts[0]";
        createNode lambert -n "wood"; createNode shadingEngine -n "group";
        createNode file -n "picture"; setAttr ".ftn" -type "string" "wood.png";
        connectAttr "picture.oc" "wood.c"; connectAttr "wood.oc" "group.ss";
        connectAttr "boxShape.iog" "group.dsm" -na;)";
    const std::string shot = R"(file -r -ns "r" -rfn "rRN" "D:/old/rigs/hero.ma";
        createNode reference -n "rRN"; setAttr ".ed" -type "dataReferenceEdits" "rRN" "rRN" 2
            5 2 "rRN" "|driver.translateY" "|r:box.translateY" ""
            5 4 "rRN" "|r:gone.translateX" "rRN.placeHolderList[1]" "";
        createNode transform -n "driver"; setAttr ".ty" 2; connectAttr "driver.tx" "rRN.phl[1]";)";
    const BuiltScene built(Files{{"anim/hero.ma", maya_file(shot)},
                                 {"anim/wood.png", png(noise(1))},
                                 {"rigs/hero.ma", maya_file(rig)},
                                 {"rigs/wood.png", png(noise(2))}});
    EXPECT_THAT(built.place("box"), is_near({0, 2, 0}));
    EXPECT_THAT(built.project.kiln({"deps", "anim/hero.ma"}), HasSubstr("rigs/wood.png"));
    EXPECT_THAT(built.build.messages, HasSubstr("\"|r:gone\" is left out"));
}

TEST(Maya, InchesWithZUpBecomeMetersWithYUpAndItsOwnViewsAreLeftOut) {
    const BuiltScene built(Files{{"a.ma", maya_file(R"(
        createNode transform -s -n "top"; createNode camera -s -n "topShape" -p "top";
        createNode transform -s -n "front"; setAttr ".r" -type "double3" 90 0 0;
        createNode transform -n "lamp"; setAttr ".t" -type "double3" 100 200 300; createNode spotLight -n "lampShape" -p "lamp";)",
                                                    "-l inch -t ntsc")}});
    EXPECT_EQ(built.scene.node_count(), 1);
    EXPECT_THAT(built.place("lamp"), is_near({2.54F, 7.62F, -5.08F}));
    EXPECT_THAT(built.scene.lights()[0].direction, is_near({0, -1, 0}));
}

TEST(Maya, AnInstancedMeshHasItsOffsetsAndEachInstanceItsMaterials) {
    const BuiltScene built(
        scene_of(R"(createNode transform -n "ns:one"; createNode mesh -n "shape" -p "ns:one";)" +
                 kSquare + R"(
        setAttr ".pt[2]" -type "float3" 0 0 2; setAttr ".iog[0].og[0].gcl" -type "componentList" 1 "f[1]";
        createNode mesh -n "old" -p "ns:one"; setAttr ".io" yes;)" +
                 kSquare + R"(
        createNode transform -n "two"; setAttr ".tx" 5; parent -s -nc -r -add "|ns:one|shape" "two";
        createNode phong -n "red"; setAttr ".c" -type "float3" 1 0 0; setAttr ".dc" 1; createNode shadingEngine -n "redSG";
        connectAttr "red.oc" "redSG.ss"; connectAttr "|ns:one|shape.iog.og[0]" "redSG.dsm" -na;
        connectAttr "|two|shape.iog" ":initialShadingGroup.dsm" -na;)"));
    ASSERT_EQ(built.scene.instances().size(), 2);
    const auto parts_at = [&](const char* node) {
        return built.scene
            .mesh(std::ranges::find(built.scene.instances(), *built.scene.find_node(NodeId(node)),
                                    &Instance::node)
                      ->mesh)
            .level(0)
            .parts;
    };
    EXPECT_THAT(built.moved({1, 1, 2}, 0) + built.moved({1, 1, 2}, 1), is_near({7, 2, 4}));
    EXPECT_EQ(built.scene.material(parts_at("one")[0].material).base_color, (Color{1, 0, 0, 1}));
    EXPECT_EQ(parts_at("one")[1].material, kNoIndex);
    EXPECT_EQ(built.scene.material(parts_at("two")[0].material).name, "lambert1");
}

std::string skinned_square(const std::string& weights) {
    return R"(createNode joint -n "root"; createNode joint -n "tip" -p "root"; setAttr ".tx" 1;
        createNode transform -n "skin"; createNode mesh -n "shape" -p "skin"; createNode mesh -n "orig" -p "skin"; setAttr ".io" yes;)" +
           kSquare + R"(
        createNode blendShape -n "shapes"; setAttr ".aal" -type "attributeAlias" {"bulge","weight[0]"};
        setAttr ".it[0].itg[0].iti[6000].ipt" -type "pointArray" 1 0 0 300 1; setAttr ".it[0].itg[0].iti[6000].ict" -type "componentList" 1 "vtx[2]";
        createNode skinCluster -n "cluster"; setAttr ".pm[3]" -type "matrix" 1 0 0 0 0 1 0 0 0 0 1 0 -100 0 0 1;)" +
           weights + R"(
        connectAttr "orig.w" "shapes.ip[0].ig"; connectAttr "shapes.og[0]" "cluster.ip[0].ig"; connectAttr "cluster.og[0]" "shape.i";
        connectAttr "root.wm" "cluster.ma[0]"; connectAttr "tip.wm" "cluster.ma[3]";)" +
           keyed("tip.rz", "A", 90) + keyed("shapes.bulge", "U", 1);
}

TEST(Maya, ASkinOverABlendShapeIsReadInBothWaysOfWritingWeights) {
    for (
        const char* weights :
        {R"(setAttr ".wl[0:2].w" 1 0 1 1 0 1 1 0 0.5; setAttr ".wl[2:3].w" 1 3 0.5 1 0 1;)",
         R"(setAttr ".wl[0].w[0]" 1; setAttr ".wl[1].w[0]" 1; setAttr -s 2 ".wl[2].w[0:3]" 0.5 0 0 0.5; setAttr ".wl[3].w[0]" 1;)"}) {
        BuiltScene built(scene_of(skinned_square(weights)));
        EXPECT_THAT(built.moved({1, 1, 0}), is_near({1, 1, 0}));
        EXPECT_THAT(built.at(1).moved({1, 1, 0}), is_near({0.5F, 0.5F, 3}));
        EXPECT_TRUE(built.scene.find_channel(ChannelId("skin.bulge")));
        EXPECT_FLOAT_EQ(built.packs().get(ClipId("a:take"))->duration(), 2);
    }
}

TEST(Maya, ATweakBeforeTheSkinIsPartOfTheMesh) {
    const BuiltScene built(Files{
        {"a.ma",
         maya_file(maya_primitive("a", "polyCube",
                                  R"(setAttr ".w" 100; setAttr ".h" 100; setAttr ".d" 100;)") +
                       R"(
        createNode tweak -n "tweak"; setAttr ".vl[0].vt[3]" -type "float3" 0 50 0;
        connectAttr "aMaker.out" "tweak.ip[0].ig"; connectAttr "tweak.og[0]" "aShape.i";)",
                   "-l centimeter")}});
    EXPECT_THAT(built.vertices(),
                ::testing::Contains(::testing::Field(&Vertex::position, is_near({0.5F, 1, 0.5F}))));
}

TEST(Maya, TheSamplesReedSwaysByADrivenKey) {
    BuiltScene built(Files{{"a.ma", sample_source("plants/reed.ma")}});
    EXPECT_THAT(built.build.messages, IsEmpty());
    const auto arm = [](float degrees) {
        return Vec3{-std::sin(degrees / 57.29578F), std::cos(degrees / 57.29578F), 0} * 0.4F;
    };
    EXPECT_THAT(built.at(1).place("tip", {0, 0.4F, 0}), is_near(arm(0) + arm(8) + arm(22)));
}

/// Holds "it" to the targets, whose attributes are connected as Maya does.
std::string constraint(const std::string& kind, const Words& targets, const std::string& settings) {
    const std::string name = kind + "Constraint";
    std::string text = "createNode " + name + " -n \"" + name + R"(" -p "it";)" + settings +
                       R"(connectAttr "it.pim" ")" + name + ".cpim\";";
    for (std::size_t index = 0; index < targets.size(); ++index) {
        for (const auto& [from, to] :
             {std::pair("pm", "tpm"), {"t", "tt"}, {"r", "tr"}, {"s", "ts"}}) {
            text += "connectAttr \"" + targets[index] + "." + from + "\" \"" + name + ".tg[" +
                    std::to_string(index) + "]." + to + "\";";
        }
    }
    return text;
}

const std::string kTargets =
    R"(createNode transform -n "base"; setAttr ".ty" 10; createNode joint -n "it" -p "base";
    createNode transform -n "near"; setAttr ".s" -type "double3" 2 2 2; createNode transform -n "far"; setAttr ".tx" 8;)" +
    keyed("near.rz", "A", 90);

TEST(Maya, ConstraintsAreBaked) {
    BuiltScene parented(scene_of(
        kTargets +
        constraint("parent", {"near"}, R"(setAttr ".tg[0].tot" -type "double3" 1 0 0;)") +
        R"(connectAttr "parentConstraint.ct" "it.t"; connectAttr "parentConstraint.crz" "it.rz";)"));
    EXPECT_THAT(parented.at(1).place("it", {1, 0, 0}), is_near({0, 3, 0}, 0.001F));

    BuiltScene apart(scene_of(
        kTargets + constraint("point", {"near", "far"}, R"(setAttr ".tg[1].tw" 3;)") +
        constraint("orient", {"near"}, R"(setAttr ".o" -type "double3" 0 0 90;)") +
        constraint("scale", {"near"}, "") +
        R"(connectAttr "pointConstraint.ct" "it.t"; connectAttr "orientConstraint.cr" "it.r"; connectAttr "scaleConstraint.cs" "it.s";)"));
    EXPECT_THAT(apart.at(1).place("it", {1, 0, 0}), is_near({4, 0, 0}, 0.002F));
}

TEST(Maya, KeysPassThroughCharacterSetsAndPairBlends) {
    BuiltScene built(scene_of(
        R"(createNode transform -n "it"; createNode character -n "set"; createNode pairBlend -n "blend";
        setAttr ".w" 0.25; setAttr ".itx2" 8; connectAttr "set.lv[1]" "blend.itx1"; connectAttr "blend.otx" "it.tx";)" +
        keyed("set.lv[1]", "L", 4)));
    EXPECT_THAT(built.at(1).place("it"), is_near({5, 0, 0}));
}

TEST(Maya, WhatOnlyMayaCanEvaluateIsNamedUnlessItFeedsNothing) {
    const auto messages = [](const std::string& statements) {
        return BuiltScene(scene_of(maya_primitive("a", "polyCube") + statements)).build.messages;
    };
    const std::string bevel =
        R"(createNode polyBevel3 -n "bevel1"; connectAttr "aMaker.out" "bevel1.ip";)";
    EXPECT_THAT(messages(bevel + R"(createNode expression -n "idle";)"), IsEmpty());
    EXPECT_THAT(messages(bevel + R"(connectAttr "bevel1.out" "aShape.i";)"),
                HasSubstr("\"bevel1\"; use Edit > Delete by Type > Non-Deformer History"));
    EXPECT_THAT(messages(R"(createNode expression -n "spin"; connectAttr "spin.out[0]" "a.ry";)"),
                HasSubstr("\"spin\"; bake the keys"));
    EXPECT_THAT(
        messages(
            R"(createNode joint -n "hip"; createNode joint -n "knee" -p "hip"; createNode ikEffector -n "end" -p "knee";
        createNode ikHandle -n "leg"; connectAttr "hip.msg" "leg.hsj"; connectAttr "end.hp" "leg.hee";)"),
        HasSubstr("ikHandle \"leg\""));
}

TEST(Maya, ACameraLooksAtItsAimAndMayHaveAnImagePlane) {
    const std::string camera = R"(
        createNode lookAt -n "group"; setAttr ".a" -type "double3" 0 0 -1; setAttr ".ty" 7;
        createNode transform -n "eye" -p "group"; setAttr ".tx" 3;
        createNode camera -n "lens" -p "eye";
        createNode transform -n "backdrop" -p "lens";
        createNode imagePlane -n "backdropShape" -p "lens->backdrop";
        createNode transform -n "aim" -p "group";
        createNode transform -n "up" -p "group"; setAttr ".t" -type "double3" 3 0 5;
        connectAttr "aim.t" "group.tg[0].tt"; connectAttr "aim.pm" "group.tg[0].tpm";
        connectAttr "eye.t" "group.ct"; connectAttr "eye.pim" "group.cpim"; connectAttr "group.cr" "eye.r";)";
    const BuiltScene level(scene_of(camera));
    EXPECT_THAT(level.build.messages, IsEmpty());
    EXPECT_THAT(level.place("eye", {0, 1, -3}), is_near({0, 8, 0}));
    const BuiltScene rolled(
        scene_of(camera + R"(setAttr "group.wut" 1; connectAttr "up.wm" "group.wum";)"));
    EXPECT_THAT(rolled.place("eye", {0, 1, -3}), is_near({0, 7, 1}));
}

std::string reference_to(const std::string& path, const std::string& space) {
    return "file -r -ns \"" + space + "\" -dr 1 -rfn \"" + space + R"(RN" -typ "mayaAscii" ")" +
           path + "\";\n";
}

TEST(Maya, AReferenceIsFoundDespiteItsPathAndGetsItsEdits) {
    const std::string shot = reference_to("D:/old/machine/Crate.ma", "a") +
                             reference_to("D:/old/machine/Crate.ma{1}", "b") + R"(
        createNode transform -n "shelf"; setAttr ".ty" 7; createNode reference -n "aRN"; setAttr ".ed" -type "dataReferenceEdits" "aRN" "aRN" 4
            0 "|a:crate" "|shelf" "-s -r " 2 "|shelf|a:crate" "translate" " -type \"double3\" 1 0 0" 2 "|a:gone" "visibility" " 0"
            5 4 "aRN" "|shelf|a:crate.translateZ" "aRN.placeHolderList[1]" "";)" +
                             keyed("aRN.phl[1]", "L", 3);
    BuiltScene built(
        Files{{"a.ma", maya_file(shot)},
              {"props/crate.ma", maya_file(maya_primitive("crate", "polyCube"), "-l centimeter")}});
    EXPECT_THAT(built.at(1).place("|shelf|a:crate"), is_near({1, 7, 3}));
    EXPECT_THAT(built.place("|b:crate"), is_near({}));
    EXPECT_EQ(built.project.kiln({"deps", "assets/a.ma"}), "assets/props/crate.ma\n");

    built.project.write_source("props/crate.ma", maya_file(reference_to("a.ma", "loop")));
    EXPECT_THAT(
        built.project.build().messages,
        HasSubstr(
            "go round in a circle, from assets/a.ma to assets/props/crate.ma to assets/a.ma"));
    built.project.remove("assets/props");
    EXPECT_THAT(built.project.build().messages,
                HasSubstr("\"D:/old/machine/Crate.ma\", which is not in the project"));
}

TEST(Maya, AFileTextureWithAFrameExtensionBringsEveryFrame) {
    for (const auto& [written, first, second] : {std::array{"fire1.png", "fire1", "fire2"},
                                                 {"fire.<f>.png", "fire.0001", "fire.0010"},
                                                 {"fire.#.png", "fire.1", "fire.10"}}) {
        Files files = scene_of(
            maya_primitive("a", "polyCube") +
            R"(createNode file -n "f"; setAttr ".ufe" yes; setAttr ".ftn" -type "string" "C:/images/)" +
            written +
            R"("; connectAttr "f.oc" ":lambert1.c"; connectAttr "aShape.iog" ":initialShadingGroup.dsm" -na;)");
        files[std::string("maps/") + first + ".png"] =
            files[std::string("maps/") + second + ".png"] = png(noise(1));
        const BuiltScene built(files);
        EXPECT_THAT(built.scene.material_texture(0, 0).frames,
                    ElementsAre(TextureId(std::string("maps/") + first),
                                TextureId(std::string("maps/") + second)));
    }
}

}  // namespace
}  // namespace kiln::testing
