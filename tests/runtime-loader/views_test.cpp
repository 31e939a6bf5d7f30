#include <gtest/gtest.h>

#include <array>

#include "kiln/pose.h"
#include "kiln/skinning.h"
#include "kiln/texture.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

void expect_near(Vec3 got, Vec3 wanted) {
    EXPECT_NEAR(got.x, wanted.x, 1e-4);
    EXPECT_NEAR(got.y, wanted.y, 1e-4);
    EXPECT_NEAR(got.z, wanted.z, 1e-4);
}

class Views : public ::testing::Test {
protected:
    std::array<Vertex, 3> skin_at(float time) const {
        std::array<Transform, 2> locals;
        std::array<Mat4, 2> worlds;
        std::array<Mat4, 2> skinning;
        std::array<Vertex, 3> vertices;
        EXPECT_EQ(sample_pose(scene, clip, time, locals), Error::kNone);
        EXPECT_EQ(world_matrices(scene, locals, worlds), Error::kNone);
        EXPECT_EQ(skinning_matrices(scene, scene.instances()[0], worlds, skinning), Error::kNone);
        EXPECT_EQ(unpack_vertices(scene.mesh(0), vertices), Error::kNone);
        EXPECT_EQ(skin_vertices(scene.mesh(0), skinning, vertices), Error::kNone);
        return vertices;
    }

    Buffer bytes = sample_pack();
    Pack pack = *Pack::open(bytes);
    Scene scene = *pack.get(SceneId("arm"));
    Clip clip = *pack.get(ClipId("arm:bend"));
};

TEST_F(Views, ATextureGivesEachLevelAlignedWithItsSize) {
    const Texture texture = *pack.get(TextureId("wall"));
    ASSERT_EQ(texture.mip_count(), 3);
    const Mip second = texture.mip(1);
    EXPECT_EQ(second.width, 2);
    EXPECT_EQ(second.height, 1);
    EXPECT_EQ(second.bytes[7], std::byte{1});
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(texture.mip(2).bytes.data()) % kAlignment, 0);
    EXPECT_TRUE(texture.mip(3).bytes.empty());
}

TEST_F(Views, ASceneGivesItsNodesMaterialsAndTakes) {
    EXPECT_EQ(*scene.find_node(NodeId("|shoulder|elbow")), 1);
    EXPECT_EQ(*scene.find_node(NodeId("elbow")), 1);
    EXPECT_EQ(scene.find_node(NodeId("|elbow")).error(), Error::kNotFound);
    EXPECT_EQ(scene.node(1).name, "elbow");
    EXPECT_EQ(
        *scene.find_texture(scene.mesh(0).level(0).parts[0].material, TextureSlot::kBaseColor),
        TextureId("wall"));
    EXPECT_EQ(scene.find_texture(0, TextureSlot::kNormal).error(), Error::kNotFound);
    EXPECT_EQ(scene.material_texture(0, 0).name, "wall");
    EXPECT_EQ(scene.take(0).clip, ClipId("arm:bend"));
    EXPECT_EQ(scene.material(kNoIndex).name, "");
}

TEST_F(Views, ASkinFollowsItsJoints) {
    const std::array<Vertex, 3> bent = skin_at(2);
    expect_near(bent[0].position, {0, 0, 0});
    expect_near(bent[1].position, {0.5F, 0.5F, 0});
    expect_near(bent[2].position, {1, 1, 0});
    expect_near(bent[2].normal, {-1, 0, 0});
}

TEST_F(Views, AClipTurnsEvenlyAndHoldsAtItsEnds) {
    expect_near(skin_at(2.0F / 3)[2].position, {1.8660254F, 0.5F, 0});
    expect_near(skin_at(-5)[2].position, {2, 0, 0});
    expect_near(skin_at(50)[2].position, {1, 1, 0});
}

TEST_F(Views, ClipsBlendByWeightAndMask) {
    const auto tip = [](const Transform& elbow) {
        return transform_point(to_matrix(elbow), {1, 0, 0});
    };
    std::array<Transform, 2> saved;
    ASSERT_EQ(saved_pose(scene, saved), Error::kNone);
    std::array<Transform, 2> locals = saved;
    std::array<float, 2> mask{};
    ASSERT_EQ(apply_clip(scene, clip, 2, locals, 1, mask), Error::kNone);
    EXPECT_EQ(locals, saved);

    ASSERT_EQ(mask_branch(scene, 0, 2.0F / 3, mask), Error::kNone);
    ASSERT_EQ(apply_clip(scene, clip, 2, locals, 0.5F, mask), Error::kNone);
    expect_near(tip(locals[1]), {1.8660254F, 0.5F, 0});

    const std::array<Transform, 2> layer = locals;
    ASSERT_EQ(add_pose(layer, saved, 1, locals), Error::kNone);
    expect_near(tip(locals[1]), {1.5F, 0.8660254F, 0});
    ASSERT_EQ(blend_pose(saved, 0.5F, locals), Error::kNone);
    expect_near(tip(locals[1]), {1.8660254F, 0.5F, 0});
}

TEST_F(Views, PosingRefusesShortArrays) {
    std::array<Transform, 1> locals;
    std::array<Mat4, 2> matrices;
    std::array<Vertex, 2> vertices;
    EXPECT_EQ(saved_pose(scene, locals), Error::kBufferTooSmall);
    EXPECT_EQ(world_matrices(scene, locals, matrices), Error::kBufferTooSmall);
    EXPECT_EQ(skinning_matrices(scene, Instance(), std::span(matrices).first(1), matrices),
              Error::kBufferTooSmall);
    EXPECT_EQ(skin_vertices(scene.mesh(0), matrices, vertices), Error::kBufferTooSmall);
}

TEST(Transform, KeepsNormalsSquareToAStretchedOrMirroredSurface) {
    expect_near(transform_normal(to_matrix({.scale = {4, 3, 1}}), {1, 1, 0}), {0.6F, 0.8F, 0});
    expect_near(transform_normal(to_matrix({.scale = {-1, 1, 1}}), {1, 0, 0}), {-1, 0, 0});
}

TEST(Transform, IsUndoneByItsInverse) {
    const Mat4 matrix = to_matrix({{1, 2, 3}, {0.5F, 0.5F, -0.5F, 0.5F}, {2, -3, 4}});
    expect_near(transform_point(inverse(matrix) * matrix, {7, 8, 9}), {7, 8, 9});
}

}  // namespace
}  // namespace kiln::testing
