// FBX files, their nodes and what stands at them. Expected places are worked out by hand.
#include <numbers>

#include "tests/project/built_scene.h"
#include "tests/support/fbx_samples.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using namespace std::string_literals;

TEST(Fbx, EveryFormOfOneFileGivesTheSamePacks) {
    Arm arm({turned(0, 0, 30)});
    const FbxCurve cycle{
        {0, 0.5}, {0, 90}, 0x408, {10, 20, 0, 0}, {{"Post-Extrapolation", {}, {{"Type", {'R'}}}}}};
    arm.file.animate(arm.file.take("wave", 0, 1), arm.elbow, "Lcl Rotation", {{"Z", cycle}});
    const auto packs_of = [](const std::string& fbx) { return BuiltScene(fbx).project.output(); };
    const Files wanted = packs_of(arm.file.ascii());
    EXPECT_EQ(packs_of(arm.file.binary(7400)), wanted);
    EXPECT_EQ(packs_of(arm.file.binary(7700)), wanted);
    EXPECT_EQ(packs_of(arm.file.binary(7400, true)), wanted);
    // The Bézier curve is at 44.375° there.
    EXPECT_THAT(BuiltScene(arm.file.binary()).at(0.75F).place("elbow", {1, 0, 0}),
                is_near({1.71478F, 0.69935F, 0}));
}

TEST(Fbx, CentimetersWithZUpBecomeMetersWithYUp) {
    FbxFile file({fbx_number("UnitScaleFactor", 1), fbx_choice("UpAxis", 2),
                  fbx_choice("FrontAxis", 1), fbx_choice("FrontAxisSign", -1)});
    file.node("tip", file.node("lamp", 0, {at(100, 200, 300), turned(0, 0, 90)}), {at(100, 0, 0)});
    const BuiltScene built(file.binary());
    EXPECT_EQ(built.scene.node_count(), 2);
    EXPECT_THAT(built.place("|lamp"), is_near({1, 3, -2}));
    EXPECT_THAT(built.place("|lamp|tip"), is_near({1, 3, -3}));
}

TEST(Fbx, PivotsOrdersAndPreRotationApply) {
    FbxFile file;
    file.node("door", 0,
              {turned(0, 0, 90), fbx_vector("RotationPivot", 1, 0, 0),
               fbx_vector("RotationOffset", 0, 0, 5)});
    file.node("grown", 0, {scaled(2, 2, 2), fbx_vector("ScalingPivot", 1, 0, 0)});
    file.node("xyz", 0, {turned(90, 90, 0)});
    file.node("zyx", 0, {turned(90, 90, 0), fbx_choice("RotationOrder", 5)});
    file.node("pre", 0, {turned(90, 0, 0), fbx_vector("PreRotation", 0, 0, 90)});
    file.node("post", 0, {fbx_vector("PostRotation", 0, 0, 90)});
    const BuiltScene built(file.ascii());
    EXPECT_THAT(built.place("door"), is_near({1, -1, 5}));
    EXPECT_THAT(built.place("grown"), is_near({-1, 0, 0}));
    EXPECT_THAT(built.place("xyz", {0, 1, 0}), is_near({1, 0, 0}));
    EXPECT_THAT(built.place("zyx", {0, 1, 0}), is_near({0, 0, 1}));
    EXPECT_THAT(built.place("pre", {1, 1, 0}), is_near({0, 1, 1}));
    EXPECT_THAT(built.place("post", {1, 0, 0}), is_near({0, -1, 0}));
}

TEST(Fbx, EachInheritModeTakesItsParentsScaleInItsOwnWay) {
    FbxFile file;
    const FbxId parent = file.node("parent", 0, {scaled(3, 1, 1)});
    for (const int mode : {0, 1, 2}) {
        file.node("mode" + std::to_string(mode), parent,
                  {at(1, 0, 0), turned(0, 0, 90), fbx_choice("InheritType", mode)});
    }
    const BuiltScene built(file.ascii());
    EXPECT_THAT(built.place("mode0", {1, 1, 0}), is_near({2, 3, 0}));
    EXPECT_THAT(built.place("mode1", {1, 1, 0}), is_near({0, 1, 0}));
    EXPECT_THAT(built.place("mode2", {1, 1, 0}), is_near({2, 1, 0}));
}

TEST(Fbx, InstancesShareAMeshAndAGeometricTransformSparesChildren) {
    FbxFile file;
    const FbxId mesh = add_square(file, file.node("one"));
    file.connect(mesh, file.node("two", 0, {at(5, 0, 0)}));
    const FbxId three = file.node("three", 0, {fbx_vector("GeometricTranslation", 0, 7, 0)});
    file.connect(mesh, three);
    file.node("child", three);
    const BuiltScene built(file.ascii());
    EXPECT_EQ(built.scene.mesh_count(), 2);
    EXPECT_THAT(built.moved({1, 1, 0}, 1), is_near({6, 1, 0}));
    EXPECT_THAT(built.moved({1, 8, 0}, 2), is_near({1, 8, 0}));
    EXPECT_THAT(built.place("child"), is_near({}));
}

TEST(Fbx, ANameThatTwoNodesHaveIsAmbiguousAndTheirPathsAreNot) {
    FbxFile file;
    file.node("rig:hand", file.node("left", 0, {at(-1, 0, 0)}));
    file.node("rig:hand", file.node("right", 0, {at(1, 0, 0)}));
    const BuiltScene built(file.ascii());
    EXPECT_EQ(built.scene.find_node(NodeId("hand")).error(), Error::kAmbiguous);
    EXPECT_THAT(built.place("|right|rig:hand"), is_near({1, 0, 0}));
}

TEST(Fbx, CamerasLightsSplinesAndUserPropertiesAreKept) {
    FbxFile file;
    const FbxId node = file.node("all", 0,
                                 {{"P", {"team"s, "KString"s, ""s, "U"s, "red"s}},
                                  {"P", {"health"s, "Number"s, ""s, "AU"s, 75.0, 0.0, 100.0}}});
    file.connect(file.add("NodeAttribute", "", "Camera",
                          {fbx_number("FieldOfView", 90), fbx_number("FarPlane", 50)}),
                 node);
    file.connect(file.add("NodeAttribute", "", "Light",
                          {fbx_choice("LightType", 2), fbx_number("Intensity", 250)}),
                 node);
    const FbxRecords parabola{{"Order", {3}},
                              {"Form", {"Open"s}},
                              {"Points", {Reals{0, 0, 0, 1, 1, 2, 0, 1, 2, 0, 0, 1}}},
                              {"KnotVector", {Reals{0, 0, 0, 1, 1, 1}}}};
    file.connect(file.add("Geometry", "", "NurbsCurve", {}, parabola), node);
    const BuiltScene built(file.binary());
    ASSERT_THAT(built.build.messages, IsEmpty());
    EXPECT_EQ(built.scene.find_property(0, "Team")->text, "red");
    EXPECT_THAT(built.scene.find_property(0, "health")->numbers, ElementsAre(75));
    EXPECT_FLOAT_EQ(built.scene.cameras()[0].field_of_view, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(built.scene.cameras()[0].far_distance, 50);
    EXPECT_EQ(built.scene.lights()[0].kind, LightKind::kSpot);
    EXPECT_EQ(built.scene.lights()[0].intensity, 2.5);
    EXPECT_THAT(built.scene.spline(0).points[8], is_near({1, 1, 0}));
    built.project.kiln({"extract", "a", "-o", "a.json"});
    EXPECT_THAT(built.project.read("a.json"),
                HasSubstr(R"("properties":{"team":"red","health":75.0})"));
}

TEST(Fbx, WhatMovesTheModelAndIsNotEvaluatedIsReported) {
    FbxFile file;
    const FbxId node = file.node("flag");
    file.connect(file.add("Deformer", "", "VertexCacheDeformer"), add_square(file, node));
    file.connect(node, file.add("Constraint", "follow", "Position From Positions"),
                 "Constrained Object");
    file.connect(file.add("Geometry", "", "NurbsSurface"), file.node("vase"));
    const BuiltScene built(file.ascii());
    EXPECT_THAT(built.build.faults, ::testing::Each("scene-incomplete a.fbx"));
    for (const char* cause : {"geometry cache", "constraint \"follow\"", "NURBS"}) {
        EXPECT_THAT(built.build.messages, HasSubstr(cause));
    }
}

TEST(Markers, AreFoundByNameAreNotDrawnAndStopRays) {
    FbxFile file;
    add_square(file, file.node("wall"));
    add_square(file, file.node("level:ucx_wall", 0, {at(0, 0, -2), scaled(4, 4, 4)}));
    add_square(file, file.node("TRG_door"));
    file.node("start", 0, {at(1, 2, 3)});
    const BuiltScene built(file.ascii(), "spawns = 'start*'");
    EXPECT_EQ(built.scene.instances().size(), 1);
    ASSERT_EQ(built.scene.markers().size(), 3);
    EXPECT_EQ(built.scene.markers()[1].kind, MarkerKind::kTrigger);
    EXPECT_EQ(built.scene.markers()[2].kind, MarkerKind::kSpawn);
    const Result<Hit> hit = cast_ray(built.scene, built.worlds, {{0.5F, 0.5F, 1}, {0, 0, -1}});
    EXPECT_FLOAT_EQ(hit->t, 3);
    EXPECT_THAT(hit->normal, is_near({0, 0, 1}));
    EXPECT_EQ(cast_ray(built.scene, built.worlds, {{5, 0.5F, 1}, {0, 0, -1}}).error(),
              Error::kNotFound);
}

}  // namespace
}  // namespace kiln::testing
