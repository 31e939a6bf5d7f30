// Faces, skins and blend shapes. Expected places are worked out by hand.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/project/built_scene.h"
#include "tests/support/fbx_samples.h"

namespace kiln::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

TEST(Meshes, TakeEachLayerByItsOwnMapping) {
    FbxFile file;
    const FbxId node = file.node("two");
    file.mesh(node, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, {0, 1, ~2, 0, 2, ~3},
              {fbx_layer("Normal", "AllSame", {{"Normals", {Reals{0, 3, 4}}}}),
               fbx_layer("UV", "ByVertice", {{"UV", {Reals{0, 0, 1, 0, 1, 1, 0, 1}}}}),
               fbx_layer("UV", "ByPolygonVertex",
                         {{"UV", {Reals{9, 9, 0.5, 0.25}}}, {"UVIndex", {Integers(6, 1)}}}, 1),
               fbx_layer("Color", "ByPolygon", {{"Colors", {Reals{1, 0, 0, 1, 0, 0, 1, 1}}}}),
               fbx_layer("Material", "ByPolygon", {{"Materials", {Integers{1, 0}}}})});
    file.connect(file.add("Material", "first", ""), node);
    file.connect(file.add("Material", "second", ""), node);
    const BuiltScene built(file.binary());
    const Mesh mesh = built.scene.mesh(0);
    const MeshPart part = mesh.level(0).parts[1];
    EXPECT_EQ(built.scene.material(part.material).name, "second");
    EXPECT_EQ(mesh.find_stream(Attribute::kColor).read(mesh.index(part.first_index)),
              (Vec4{1, 0, 0, 1}));
    EXPECT_EQ(mesh.find_stream(Attribute::kUv, 1).read(0), (Vec4{0.5F, 0.75F}));
    for (const Vertex& vertex : built.vertices()) {
        EXPECT_EQ(vertex.uv, (Vec2{vertex.position.x, 1 - vertex.position.y}));
        EXPECT_THAT(vertex.normal, is_near({0, 0.6F, 0.8F}, 0.002F));
    }
}

TEST(Meshes, AreQuantisedOnlyAsFarAsTheirSizeInTheWorldAllows) {
    FbxFile file;
    add_square(file, file.node("tile"));
    add_square(file, file.node("field", 0, {scaled(500, 500, 500)}));
    const BuiltScene built(file.binary());
    EXPECT_EQ(built.scene.mesh(0).find_stream(Attribute::kPosition).stride(), 8);
    EXPECT_EQ(built.scene.mesh(1).find_stream(Attribute::kPosition).type, ElementType::kFloat32);
}

TEST(Meshes, StillFaceOutwardsWhenMirrored) {
    for (const char* property : {"Lcl Scaling", "GeometricScaling"}) {
        FbxFile file;
        add_square(file, file.node("mirrored", 0, {fbx_vector(property, -1, 1, 1)}));
        const BuiltScene built(file.binary());
        const std::vector<Vertex> all = built.vertices();
        const auto corner = [&](std::size_t index) {
            return all[built.scene.mesh(0).index(index)].position;
        };
        const float side = mirrors(built.worlds[0]) ? -1.0F : 1.0F;
        EXPECT_THAT(cross(corner(1) - corner(0), corner(2) - corner(0)) * side, is_near({0, 0, 1}));
        EXPECT_THAT(all, Each(Field(&Vertex::normal, is_near({0, 0, 1}))));
    }
}

TEST(Skins, AreBoundAsTheirClustersSayWhateverPoseWasSavedOrRecorded) {
    Arm arm({turned(0, 0, 90)});
    arm.file.node("hand", arm.elbow, {at(1, 0, 0)}, "LimbNode");
    arm.file.add("Pose", "wrong", "BindPose", {},
                 {{"PoseNode", {}, {{"Node", {arm.elbow}}, {"Matrix", {fbx_shift(9, 9, 9)}}}}});
    const BuiltScene built(arm.file.ascii());
    EXPECT_THAT(built.moved({2, 0, 0}), is_near({1, 1, 0}));
    EXPECT_THAT(built.moved({1, 1, 0}), is_near({0.5F, 0.5F, 0}));
    EXPECT_THAT(built.project.node_places("a", {"--pose", "bind"}).at("|shoulder|elbow|hand"),
                is_near({2, 0, 0}));
}

TEST(Skins, OfDualQuaternionsKeepTheirVolume) {
    const BuiltScene built(Arm({turned(0, 0, 90)}, "DualQuaternion").file.ascii());
    constexpr float kHalfRoot = std::numbers::sqrt2_v<float> / 2;
    EXPECT_THAT(built.moved({1, 1, 0}), is_near({1 - kHalfRoot, kHalfRoot, 0}));
}

TEST(Skins, ThatWereMovedAfterBindingFollowTheirNodeOnlyInMaya) {
    const auto tip = [](const char* program) {
        return BuiltScene(Arm({}, "Linear", program, {at(0, 0, 4)}).file.ascii()).moved({2, 0, 0});
    };
    EXPECT_THAT(tip("Maya"), is_near({2, 0, 4}));
    EXPECT_THAT(tip("3ds Max"), is_near({2, 0, 0}));
}

TEST(Skins, FromBlenderLoseTheScaleOf100AndTheirLoosePointsFollowTheArmature) {
    FbxFile file({fbx_number("UnitScaleFactor", 1)}, "Blender (stable FBX IO)");
    const FbxId rig = file.node("rig", 0, {scaled(100, 100, 100)});
    const FbxId skin = file.skin(add_square(file, file.node("body", 0, {scaled(100, 100, 100)})));
    const FbxId cluster = file.add("Deformer", "", "Cluster", {},
                                   {{"Indexes", {Integers{0}}}, {"Weights", {Reals{1}}}});
    file.connect(cluster, skin);
    file.connect(file.node("bone", rig, {at(2, 0, 0)}, "LimbNode"), cluster);
    file.animate(file.take("slide", 0, 1), rig, "Lcl Translation", {{"Z", {{0, 1}, {0, 300}}}});
    BuiltScene built(file.binary());
    EXPECT_EQ(built.scene.node(0).local, Transform());
    EXPECT_EQ(built.scene.node(1).local, (Transform{{2, 0, 0}}));
    EXPECT_THAT(built.at(1).moved({1, 1, 0}), is_near({1, 1, 3}));
}

TEST(Skins, ThatLoseWeightsTellHowFarTheWorstVertexMoves) {
    Arm arm;
    arm.file.animate(arm.file.take("bend", 0, 1), arm.elbow, "Lcl Rotation",
                     {{"Z", {{0, 1}, {0, 90}}}});
    const BuiltScene built(arm.file.ascii(), "max-influences = 1\nmax-joints = 1");
    EXPECT_THAT(built.build.faults,
                ::testing::UnorderedElementsAre("weights-dropped a.fbx", "budget-exceeded a.fbx"));
    EXPECT_THAT(built.build.messages, HasSubstr("707.11 mm"));
    EXPECT_THAT(built.build.messages, HasSubstr("\"arm\" has 2 bones"));
}

TEST(BlendShapes, PassThroughTheirInBetweens) {
    FbxFile file;
    const FbxId deformer = file.add("Deformer", "shapes", "BlendShape");
    const FbxId channel =
        file.add("Deformer", "shapes.smile", "BlendShapeChannel", {fbx_number("DeformPercent", 25)},
                 {{"FullWeights", {Reals{50, 100}}}});
    file.connect(deformer, add_square(file, file.node("face")));
    file.connect(channel, deformer);
    for (const Reals& shift : {Reals{0, 0, 1}, Reals{2, 0, 0}}) {
        file.connect(file.add("Geometry", "", "Shape", {},
                              {{"Indexes", {Integers{2}}}, {"Vertices", {shift}}}),
                     channel);
    }
    file.animate(file.take("talk", 0, 1), channel, "DeformPercent",
                 {{"DeformPercent", {{0, 1}, {0, 100}}}});
    BuiltScene built(file.binary());
    EXPECT_TRUE(built.scene.find_channel(ChannelId("face.smile")));
    EXPECT_THAT(built.moved({1, 1, 0}), is_near({1, 1, 0.5F}));
    EXPECT_THAT(built.at(0.75F).moved({1, 1, 0}), is_near({2, 1, 0.5F}));
    built.project.kiln({"extract", "a", "-o", "a.glb"});
    BuiltScene again(Files{{"a.glb", built.project.read("a.glb")}});
    again.channels.at(0) = 1;
    EXPECT_THAT(again.moved({1, 1, 0}), is_near({3, 1, 0}));
    EXPECT_THAT(built.at(0).vertices(), Each(Field(&Vertex::normal, is_near({0, 0, 1}))));
    EXPECT_THAT(built.at(0.5F).vertices(),
                Each(Field(&Vertex::normal, Field(&Vec3::z, ::testing::Lt(0.9F)))));
}

/// Flat and 40 squares long, with its upper half on a second joint.
std::string skinned_strip() {
    FbxFile file;
    Reals points;
    Integers faces;
    std::array<Integers, 2> halves;
    for (int row = 0; row <= 40; ++row) {
        points.insert(points.end(), {0, row * 0.1, 0, 1, row * 0.1, 0});
        halves[row / 21].insert(halves[row / 21].end(), {2 * row, 2 * row + 1});
        if (row > 0) {
            faces.insert(faces.end(), {2 * row - 2, 2 * row - 1, 2 * row + 1, ~(2 * row)});
        }
    }
    const FbxId skin = file.skin(file.mesh(file.node("strip"), points, faces));
    for (const Integers& half : halves) {
        file.bind(skin, file.node("joint"), {}, half, Reals(half.size(), 1));
    }
    return file.binary();
}

TEST(LevelsOfDetail, HalveTheTrianglesAndKeepTheRowsAtAJoint) {
    const BuiltScene built(skinned_strip(), "lods = 3\nmax-triangles = 79");
    EXPECT_THAT(built.build.faults, ElementsAre("budget-exceeded a.fbx"));
    const Mesh mesh = built.scene.mesh(0);
    ASSERT_EQ(mesh.level_count(), 4);
    const MeshPart coarsest = mesh.level(3).parts[0];
    EXPECT_LE(coarsest.index_count, 30);
    std::set<long> rows;
    for (std::size_t index = 0; index < coarsest.index_count; ++index) {
        rows.insert(std::lround(mesh.find_stream(Attribute::kPosition)
                                    .read(mesh.index(coarsest.first_index + index))[1] *
                                10));
    }
    EXPECT_THAT(rows, ::testing::IsSupersetOf({0, 20, 21, 40}));
}

/// Half a pipe along Z with a radius of 1, in 16×16 flat faces that look outward.
std::string faceted_pipe(bool has_own_uvs) {
    constexpr int kSide = 16;
    std::string obj = "s off\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    for (int at = 0; at < (kSide + 1) * (kSide + 1); ++at) {
        const int row = at / (kSide + 1);
        const double angle = at % (kSide + 1) * std::numbers::pi / kSide;
        const double radius = 1 + 0.02 * (row % 2);
        obj += fmt::format("v {} {} {}\n", radius * std::cos(angle), radius * std::sin(angle),
                           0.2 * row);
    }
    for (int face = 0; face < kSide * kSide; ++face) {
        const int first = 1 + face + face / kSide;
        obj +=
            fmt::format(fmt::runtime(has_own_uvs ? "f {}/1 {}/2 {}/3 {}/4\n" : "f {} {} {} {}\n"),
                        first, first + 1, first + kSide + 2, first + kSide + 1);
    }
    return obj;
}

TEST(LevelsOfDetail, DoNotFoldAThinWallIntoItsEdge) {
    const std::string wall =
        "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nv 0 0 0.1\nv 4 0 0.1\nv 4 3 0.1\nv 0 3 0.1\n"
        "s off\nf 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
    const BuiltScene built(Files{{"a.obj", wall}}, "lods = 4");
    const Mesh mesh = built.scene.mesh(0);
    const MeshPart coarsest = mesh.level(mesh.level_count() - 1).parts[0];
    const std::vector<Vertex> vertices = built.vertices();
    float area = 0;
    for (std::size_t at = 0; at < coarsest.index_count; at += 3) {
        const auto corner = [&](std::size_t it) {
            return vertices[mesh.index(coarsest.first_index + at + it)].position;
        };
        area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    EXPECT_GT(area, 2 * 4 * 3 * 0.85F);
}

TEST(LevelsOfDetail, CollapseHardEdgesAndKeepNormalsThatSuitTheTriangles) {
    const BuiltScene built(Files{{"a.obj", faceted_pipe(false)}}, "lods = 2");
    EXPECT_THAT(built.build.faults, ElementsAre());
    const Mesh mesh = built.scene.mesh(0);
    ASSERT_EQ(mesh.level_count(), 3);
    const MeshPart coarsest = mesh.level(2).parts[0];
    EXPECT_LE(coarsest.index_count, 3 * 512 / 4);
    const std::vector<Vertex> vertices = built.vertices();
    int facing_away = 0;
    for (std::size_t at = 0; at < coarsest.index_count; at += 3) {
        const auto corner = [&](std::size_t it) {
            return vertices[mesh.index(coarsest.first_index + at + it)];
        };
        const Vec3 facing = normalized(cross(corner(1).position - corner(0).position,
                                             corner(2).position - corner(0).position));
        for (const std::size_t it : {0, 1, 2}) {
            const Vertex own = corner(it);
            const auto suits_better = [&](const Vertex& other) {
                return other.position == own.position &&
                       dot(other.normal, facing) > dot(own.normal, facing) + 0.01F;
            };
            EXPECT_TRUE(std::ranges::none_of(vertices, suits_better)) << at;
            facing_away += dot(own.normal, facing) > 0 ? 0 : 1;
        }
    }
    // meshoptimizer 0.18 leaves no triangle standing on its edge, but 0.22 leaves two.
    EXPECT_LE(facing_away, 3);
}

TEST(LevelsOfDetail, AreReportedIfSeamsLeaveALargeMeshNone) {
    const BuiltScene built(Files{{"a.obj", faceted_pipe(true)}}, "lods = 2");
    EXPECT_THAT(built.build.faults, ElementsAre("scene-incomplete a.obj"));
    EXPECT_THAT(built.build.messages, HasSubstr("gets no levels of detail"));
}

TEST(Glb, GivesBackTheSkinAndItsClip) {
    Arm arm;
    arm.file.animate(arm.file.take("bend", 0, 1), arm.elbow, "Lcl Rotation",
                     {{"Z", {{0, 1}, {0, 90}}}});
    const BuiltScene first(arm.file.binary());
    first.project.kiln({"extract", "a", "-o", "a.glb"});
    BuiltScene again(Files{{"a.glb", first.project.read("a.glb")}});
    EXPECT_THAT(again.at(1, "a:bend").moved({1, 1, 0}), is_near({0.5F, 0.5F, 0}, 0.001F));
}

}  // namespace
}  // namespace kiln::testing
