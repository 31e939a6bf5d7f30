// A glTF's meshes, however they are stored.
#include <gmock/gmock.h>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/gltf/gltf_file.h"

namespace kiln::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::FloatNear;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;
using ::testing::UnorderedElementsAre;

auto is_triangle(Vec3 a, Vec3 b, Vec3 c) {
    return UnorderedElementsAre(is_near(a), is_near(b), is_near(c));
}

const Vertex& vertex_at(const std::vector<Vertex>& vertices, Vec3 place) {
    return vertices.at(
        std::ranges::find_if(
            vertices, [&](const Vertex& it) { return length(it.position - place) < 0.001F; }) -
        vertices.begin());
}

TEST(GltfMeshes, QuantizedAttributesKeepTheirValues) {
    GltfFile file;
    file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    file.attributes() = {
        {"POSITION", file.accessor<std::int16_t>(3, {0, 0, 0, 2000, 0, 0, 0, -1000, 0})},
        {"NORMAL", file.accessor<std::int8_t>(3, {0, 0, -128, 0, 0, -127, 0, 0, -127}, true)},
        {"TEXCOORD_0", file.accessor<std::uint16_t>(2, {0, 0, 65535, 13107, 0, 0}, true)},
        {"COLOR_0", file.accessor<std::uint8_t>(3, {51, 0, 255, 51, 0, 255, 51, 0, 255}, true)}};
    file.shape()["scale"] = {0.001, 0.001, 0.001};
    const BuiltScene built = file.built();
    EXPECT_THAT(built.build.faults, IsEmpty());
    EXPECT_THAT(places_of(built), is_triangle({}, {2, 0, 0}, {0, -1, 0}));
    const std::vector<Vertex> vertices = built.vertices();
    EXPECT_THAT(vertices, Each(Field(&Vertex::normal, is_near({0, 0, -1}))));
    EXPECT_LT(length(vertex_at(vertices, {2, 0, 0}).uv - Vec2{1, 0.2F}), 1e-4);
    EXPECT_THAT(built.scene.mesh(0).find_stream(Attribute::kColor).read(0),
                Pointwise(FloatNear(1e-6F), Vec4{0.2F, 0, 1, 1}));
}

TEST(GltfMeshes, SparseValuesReplaceThoseOfAViewOrZeros) {
    for (const bool has_view : {true, false}) {
        GltfFile file;
        const Json sparse{
            {"count", 2},
            {"indices", {{"componentType", 5121}, {"bufferView", file.view({1, 2})}}},
            {"values", {{"bufferView", file.view(GltfFile::bytes_in<float>({3, 0, 0, 0, 4, 0}))}}}};
        Json& positions = file.json["accessors"][0];
        positions["sparse"] = sparse;
        if (!has_view) {
            positions.erase("bufferView");
        }
        EXPECT_THAT(places_of(file.built()), is_triangle({}, {3, 0, 0}, {0, 4, 0}));
    }
}

TEST(GltfMeshes, StripsAndFansFaceTheFront) {
    const std::map<int, std::vector<std::uint8_t>> indices{{5, {0, 1, 3, 2, 2}}, {6, {0, 1, 2, 3}}};
    for (const auto& [mode, corners] : indices) {
        GltfFile file;
        file.attributes()["POSITION"] = file.accessor(3, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
        file.primitive().update({{"mode", mode}, {"indices", file.accessor(1, corners)}});
        const BuiltScene built = file.built();
        EXPECT_EQ(built.scene.mesh(0).level(0).parts[0].index_count, 6);
        EXPECT_THAT(built.vertices(), Each(Field(&Vertex::normal, is_near({0, 0, 1}))));
    }
}

TEST(GltfMeshes, PrimitivesWithTheSameAttributesShareAMesh) {
    GltfFile file;
    file.paint({});
    Json& primitives = file.json["meshes"][0]["primitives"];
    primitives.push_back({{"attributes", primitives[0]["attributes"]}});
    primitives.push_back({{"attributes", {{"POSITION", 0}}}});
    const BuiltScene built = file.built();
    ASSERT_EQ(built.scene.mesh_count(), 2);
    EXPECT_THAT(built.scene.mesh(0).level(0).parts,
                ElementsAre(Field(&MeshPart::material, 0), Field(&MeshPart::material, 1)));
    EXPECT_EQ(built.scene.material(1).metallic, 1) << "glTF's default material";
}

TEST(GltfMeshes, MeshoptStreamsAreDecompressedAndFiltered) {
    meshopt_encodeVertexVersion(0);
    // Each has an exponent of 8 bits over a mantissa of 24: 1.5 is 3 / 2, and -2.25 is -9 / 4.
    const std::vector<std::uint32_t> filtered{0, 0, 0, 0xff000003, 0, 0, 0, 0xfefffff7, 0};
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));

    GltfFile file;
    const std::size_t source = file.view(GltfFile::bytes_in(packed));
    Json compression = file.json["bufferViews"][source];
    compression.update(
        {{"count", 3}, {"byteStride", 12}, {"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}});
    file.json["bufferViews"][0] = {{"buffer", 1},
                                   {"byteLength", 36},
                                   {"extensions", {{"EXT_meshopt_compression", compression}}}};
    file.json["buffers"][1] = {{"byteLength", 36}};
    EXPECT_THAT(places_of(file.built()), is_triangle({}, {1.5F, 0, 0}, {0, -2.25F, 0}));
}

TEST(GltfMeshes, DracoMeshesAreDecompressed) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::array<Vec3, 3> places{{{0, 0, 1}, {5, 0, 1}, {0, 7, 1}}};
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), places.data(), &places[1],
                                      &places[2]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    GltfFile file;
    file.primitive()["indices"] = file.accessor<std::uint16_t>(1, {0, 0, 0});
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.view({packed.data(), packed.size()})},
        {"attributes", {{"POSITION", id}}}};
    for (Json& accessor : file.json["accessors"]) {
        accessor.erase("bufferView");
    }
    EXPECT_THAT(places_of(file.built()), is_triangle(places[0], places[1], places[2]));
}

TEST(GltfMeshes, GpuInstancesAreChildrenThatShareTheMesh) {
    GltfFile file;
    file.shape()["translation"] = {0, 10, 0};
    file.shape()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", file.accessor(3, {0, 0, 0, 4, 0, 0})},
        {"ROTATION", file.accessor<std::int8_t>(4, {0, 0, 0, 127, 0, 0, 127, 0}, true)},
        {"SCALE", file.accessor(3, {1, 1, 1, 2, 2, 2})},
        {"_ID", file.accessor<std::uint32_t>(1, {7, 100'000'001})}};
    const BuiltScene built = file.built();
    EXPECT_EQ(built.scene.mesh_count(), 1);
    EXPECT_THAT(places_of(built, 1), is_triangle({4, 10, 0}, {2, 10, 0}, {4, 8, 0}));
    EXPECT_THAT(built.scene.find_property(built.scene.instances()[1].node, "_ID")->numbers,
                ElementsAre(100'000'001));
}

TEST(GltfMeshes, EachNodeHasItsOwnMorphWeightsAndTheFilesNormals) {
    GltfFile file;
    file.attributes()["NORMAL"] = file.accessor(3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.primitive()["targets"][0] = {{"POSITION", file.accessor(3, {0, 0, 2, 0, 0, 2, 0, 0, 2})},
                                      {"NORMAL", file.accessor(3, {1, 0, -1, 1, 0, -1, 1, 0, -1})}};
    file.json["meshes"][0].update({{"weights", {0.5}}, {"extras", {{"targetNames", {"lift"}}}}});
    file.node("twin", {{"mesh", 0}, {"weights", {1}}});
    const BuiltScene built = file.built();
    EXPECT_TRUE(built.scene.find_channel(ChannelId("twin.lift")));
    EXPECT_EQ(built.scene.node(0).property_count, 0);
    EXPECT_THAT(built.moved({}, 0), is_near({0, 0, 1}));
    EXPECT_THAT(built.moved({}, 1), is_near({0, 0, 2}));
    EXPECT_THAT(built.vertices(1), Each(Field(&Vertex::normal, is_near({1, 0, 0}))));
}

TEST(GltfMeshes, WhatIsNotReadIsNamed) {
    GltfFile file;
    file.attributes()["_WETNESS"] = file.accessor(1, {0, 0, 1});
    file.primitive()["targets"][0]["COLOR_0"] = 0;
    file.json["meshes"][0]["primitives"].push_back(
        {{"mode", 1}, {"attributes", {{"POSITION", 0}}}});
    const std::string messages = file.built().build.messages;
    EXPECT_THAT(messages, HasSubstr(R"(the vertex attribute _WETNESS of "shape" is left out)"));
    EXPECT_THAT(messages,
                HasSubstr(R"(what the blend shapes of "shape" do to COLOR_0 is left out)"));
    EXPECT_THAT(messages, HasSubstr(R"(the lines and points of "shape" are left out)"));
}

// The list is that of DXGI_FORMAT, of which MTLVertexFormat and WebGPU have each too.
TEST(VertexStreams, HaveFormatsThatEveryApiHas) {
    GltfFile file;
    file.paint({});
    file.attributes()["COLOR_0"] = file.accessor(3, {1, 0, 0, 0, 1, 0, 0, 0, 1});
    const BuiltScene built = file.built();
    const Mesh mesh = built.scene.mesh(0);
    std::vector<std::pair<ElementType, int>> formats;
    for (std::size_t at = 0; at < mesh.stream_count(); ++at) {
        formats.emplace_back(mesh.stream(at).type, mesh.stream(at).components);
    }
    using enum ElementType;
    EXPECT_THAT(formats,
                ElementsAre(std::pair(kUnorm16, 4), std::pair(kUnorm10, 4), std::pair(kUnorm10, 4),
                            std::pair(kUnorm16, 2), std::pair(kUnorm8, 4)));
    EXPECT_EQ(mesh.find_stream(Attribute::kPosition).read(0)[3], 1);
    EXPECT_THAT(mesh.find_stream(Attribute::kNormal).read(0),
                Pointwise(FloatNear(1e-6F), Vec4{0, 0, 1, 0}));
    EXPECT_THAT(mesh.find_stream(Attribute::kTangent).read(0),
                Pointwise(FloatNear(1e-6F), Vec4{1, 0, 0, -1}));
}

}  // namespace
}  // namespace kiln::testing
