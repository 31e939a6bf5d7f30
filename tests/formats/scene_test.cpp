#include <gmock/gmock.h>

#include <map>

#include "formats/assimp/assimp_reader.h"
#include "tests/formats/refusal.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

formats::Scene read(const std::string& path, const std::string& file,
                    const std::map<std::string, std::string>& side_files = {}) {
    return formats::read_with_assimp(path, bytes_of(file), [&](const std::string& wanted) {
        const auto found = side_files.find(wanted);
        const Bytes bytes = found == side_files.end() ? Bytes() : bytes_of(found->second);
        return bytes.empty() ? std::nullopt : std::optional(Buffer(bytes.begin(), bytes.end()));
    });
}

TEST(Assimp, ReadsSideFilesThroughTheCallerAndTurnsVDown) {
    const formats::Scene scene = read("props/a.obj",
                                      "mtllib a.mtl\no quad\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 "
                                      "0\nvt 0 0.25\nusemtl red\nf 1/1 2/1 3/1 4/1\n",
                                      {{"props/a.mtl", "newmtl red\nKd 1 0 0\nmap_Kd red.png\n"}});
    EXPECT_THAT(formats::node_paths(scene), ElementsAre("|quad"));
    const formats::SceneMesh& mesh = scene.meshes.at(0);
    EXPECT_THAT(mesh.face_sizes, ElementsAre(4));
    EXPECT_EQ(mesh.uv_sets.at(0).at(0), (Vec2{0, 0.75F}));
    EXPECT_EQ(mesh.normals.at(0), (Vec3{0, 0, 1}));
    EXPECT_EQ(scene.materials.at(mesh.materials[0]).base_color, (Color{1, 0, 0, 1}));
    EXPECT_EQ(scene.materials.at(mesh.materials[0]).textures.at(0).path, "red.png");
}

TEST(Assimp, GivesMetersWithYUpUnderNoAddedRoot) {
    const formats::Scene scene = read("a.dae", R"(<?xml version="1.0"?>
        <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
        <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
        <library_visual_scenes><visual_scene id="s">
        <node id="a" name="lamp"><translate>2 4 6</translate></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_THAT(formats::node_paths(scene), ElementsAre("|lamp"));
    EXPECT_EQ(scene.nodes.at(0).local, (Transform{.translation = {1, 3, -2}}));
}

TEST(Assimp, KeepsAGltfsOwnRoot) {
    const formats::Scene scene = read("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"name": "car", "children": [1]}, {"name": "wheel"}]})");
    EXPECT_THAT(formats::node_paths(scene), ElementsAre("|car", "|car|wheel"));
}

TEST(Assimp, NamesTheCauseOfARefusal) {
    EXPECT_THAT(refusal([] { read("a.dae", "not a scene"); }), HasSubstr("export it again"));
}

}  // namespace
}  // namespace kiln::testing
