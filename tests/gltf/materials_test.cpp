// A glTF's materials, and what `kiln extract` gives back.
#include <gmock/gmock.h>
#include <webp/encode.h>

#include "formats/png/png.h"
#include "kiln/texture.h"
#include "tests/gltf/gltf_file.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;

/// Its numbers are exact as floats, and it states all that `kiln extract` does.
const Json kWholeMaterial = R"({
    "name": "paint", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
    "pbrMetallicRoughness": {
        "baseColorFactor": [0.5, 0.25, 1, 1], "metallicFactor": 0.75, "roughnessFactor": 0.125,
        "baseColorTexture": {"index": 0, "texCoord": 0, "extensions": {"KHR_texture_transform":
            {"offset": [0.5, 0.25], "rotation": 0.5, "scale": [2, 4]}}},
        "metallicRoughnessTexture": {"index": 1, "texCoord": 1}},
    "occlusionTexture": {"index": 1, "texCoord": 0, "strength": 0.5},
    "emissiveFactor": [0.125, 0, 0],
    "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 8},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessTexture": {"index": 1, "texCoord": 0}},
        "KHR_materials_sheen": {"sheenColorFactor": [1, 0.5, 0]}},
    "extras": {"footstep": "gravel"}})"_json;

const Json kSampler =
    R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985})"_json;

GltfFile with_whole_material() {
    GltfFile file;
    file.paint(kWholeMaterial);
    file.json["samplers"] = Json::array({kSampler});
    file.json["textures"][0]["sampler"] = 0;
    return file;
}

/// What `kiln extract` writes for the scene "a".
struct Extracted {
    explicit Extracted(const Project& project) {
        project.kiln({"extract", "a", "-o", "a.glb"});
        file = project.read("a.glb");
        std::uint32_t size = 0;
        std::memcpy(&size, &file[12], sizeof size);
        json = Json::parse(file.substr(20, size));
        binary = file.substr(std::min<std::size_t>(28 + size, file.size()));
    }

    formats::Pixel first_pixel(const Json& use) const {
        const auto item = [&](const char* array, const Json& index) {
            return json[array][index.get<std::size_t>()];
        };
        const Json view = item(
            "bufferViews", item("images", item("textures", use["index"])["source"])["bufferView"]);
        return formats::read_png(bytes_of(binary).subspan(view["byteOffset"], view["byteLength"]))
            .pixels[0];
    }

    std::string file;
    Json json;
    std::string binary;
};

TEST(GltfMaterials, ReachTheGameWhole) {
    const BuiltScene built = with_whole_material().built();
    EXPECT_THAT(built.build.faults, IsEmpty());
    const Scene& scene = built.scene;
    EXPECT_THAT(scene.material(0),
                FieldsAre("paint", Color{0.5F, 0.25F, 1, 1}, Vec3{0.125F, 0, 0}, 0.75, 0.125, 6,
                          AlphaMode::kMask, 0.25, true, false, 1, 0.5, 8, 3));
    using enum TextureSlot;
    EXPECT_EQ(texture_in(scene, kOpacity).channel, TextureChannel::kAlpha);
    EXPECT_EQ(texture_in(scene, kOcclusion).channel, TextureChannel::kRed);
    EXPECT_EQ(texture_in(scene, kRoughness).channel, TextureChannel::kGreen);
    EXPECT_EQ(texture_in(scene, kMetallic).channel, TextureChannel::kBlue);
    EXPECT_EQ(texture_in(scene, kMetallic).mapping.set, 1);
    EXPECT_EQ(texture_in(scene, kProperty).property, "clearcoatRoughnessTexture");
    EXPECT_THAT(texture_in(scene, kBaseColor).sampler,
                FieldsAre(TextureWrap::kClamp, TextureWrap::kMirror, TextureFilter::kNearest,
                          TextureFilter::kLinear, MipFilter::kNearest));
    EXPECT_THAT(scene.find_material_property(0, "sheenColorFactor")->numbers,
                ElementsAre(1, 0.5, 0));
    EXPECT_EQ(scene.find_material_property(0, "footstep")->text, "gravel");
    EXPECT_TRUE(built.packs().get(TextureId("t"))->is_srgb());
    EXPECT_FALSE(built.packs().get(TextureId("u"))->is_srgb());

    // By the matrix in KHR_texture_transform, with a cosine of 0.87758 and a sine of 0.47943.
    const Vec2 place = texture_in(scene, kBaseColor).place({1, 1});
    EXPECT_NEAR(place.x, 0.5 + 2 * 0.87758 + 4 * 0.47943, 1e-4);
    EXPECT_NEAR(place.y, 0.25 - 2 * 0.47943 + 4 * 0.87758, 1e-4);
}

TEST(GltfMaterials, AnOpaqueOneIgnoresItsAlpha) {
    GltfFile file;
    file.paint(
        R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0], "baseColorTexture": {"index": 0}},
        "normalTexture": {"index": 1, "scale": -2}, "extensions": {"KHR_materials_unlit": {}}})"_json);
    const BuiltScene built = file.built();
    const Material material = built.scene.material(0);
    EXPECT_EQ(material.alpha_mode, AlphaMode::kOpaque);
    EXPECT_FALSE(built.scene.find_texture(0, TextureSlot::kOpacity));
    EXPECT_TRUE(material.is_unlit);
    EXPECT_EQ(material.normal_scale, -2);
}

TEST(GltfMaterials, GlossinessIsInvertedRoughness) {
    GltfFile file;
    file.paint(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [0.5, 0, 0, 1], "specularGlossinessTexture": {"index": 0}}}})"_json);
    const BuiltScene built = file.built();
    EXPECT_EQ(built.scene.material(0).base_color[0], 0.5);
    EXPECT_EQ(built.scene.material(0).metallic, 0);
    const MaterialTexture gloss = texture_in(built.scene, TextureSlot::kRoughness);
    EXPECT_EQ(gloss.channel, TextureChannel::kAlpha);
    EXPECT_TRUE(gloss.is_inverted);

    // The image is opaque, so the surface is smooth.
    const Extracted glb(built.project);
    const Json& surface = glb.json["materials"][0]["pbrMetallicRoughness"];
    EXPECT_THAT(glb.first_pixel(surface["metallicRoughnessTexture"]), FieldsAre(255, 0, 255, 255));
}

TEST(GltfMaterials, TakeAnEmbeddedWebp) {
    GltfFile file;
    file.paint(R"({"emissiveTexture": {"index": 0}})"_json);
    const std::array<std::uint8_t, 4> orange{255, 128, 0, 255};
    std::uint8_t* webp = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(orange.data(), 1, 1, 4, &webp);
    file.json["images"][0] = {{"name", "glow"}, {"bufferView", file.view({webp, webp + size})}};
    WebPFree(webp);
    file.json["textures"][0] = R"({"extensions": {"EXT_texture_webp": {"source": 0}}})"_json;
    EXPECT_THAT(file.built().project.image("a:glow").pixels,
                ElementsAre(FieldsAre(255, 128, 0, 255)));
}

/// Returns the share of a mip's pixels that pass an alpha test at 0.25.
double coverage(const Project& project, const std::string& mip) {
    const formats::Image image = project.image("t", {"--mip", mip});
    const auto passes = [](const formats::Pixel& it) { return it.alpha >= 64; };
    return static_cast<double>(std::ranges::count_if(image.pixels, passes)) /
           static_cast<double>(image.pixels.size());
}

TEST(GltfMaterials, ACutOutKeepsItsCoverageInMipsUnlessARuleSaysOtherwise) {
    formats::Image leaves = noise(3, 64, 64);
    for (formats::Pixel& pixel : leaves.pixels) {
        pixel.alpha = pixel.red < 100 ? 255 : 0;
    }
    const Project project(kRaw, {{"a.gltf", with_whole_material().text()},
                                 {"t.png", png(leaves)},
                                 {"u.png", png(noise(2))}});
    project.build();
    EXPECT_NEAR(coverage(project, "2"), coverage(project, "0"), 0.05);
    project.write("kiln.toml", kRaw + "alpha-test = 0.9\n");
    project.build();
    EXPECT_GT(coverage(project, "2"), 0.9);
}

TEST(ExtractedGlb, HasTheMaterialThatWentIn) {
    const BuiltScene built = with_whole_material().built();
    const Extracted glb(built.project);
    EXPECT_EQ(glb.json["materials"], Json::array({kWholeMaterial}));
    EXPECT_EQ(glb.json["samplers"][0], kSampler);
    EXPECT_EQ(glb.first_pixel(kWholeMaterial["occlusionTexture"]), noise(2).pixels[0]);
    const Json& attributes = glb.json["meshes"][0]["primitives"][0]["attributes"];
    EXPECT_TRUE(attributes.contains("TANGENT"));
    EXPECT_TRUE(attributes.contains("TEXCOORD_1")) << "a material may read only sets that exist";
}

TEST(ExtractedGlb, KeepsAHiddenLightHidden) {
    GltfFile file;
    file.json["extensions"]["KHR_lights_punctual"]["lights"] = R"([{"type": "point"}])"_json;
    file.node("lamp", R"({"extensions": {"KHR_lights_punctual": {"light": 0},
        "KHR_node_visibility": {"visible": false}}})"_json);
    const BuiltScene again(Files{{"b.glb", Extracted(file.built().project).file}});
    ASSERT_EQ(again.scene.lights().size(), 1);
    EXPECT_TRUE(again.scene.node(again.scene.lights()[0].node).is_hidden);
}

TEST(ExtractedGlb, WarnsOfMapsThatMustShareAMapping) {
    const Project project(
        "", {{"a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
             {"a.mtl", "newmtl m\nmap_Pr t.png\nmap_Pm -s 2 2 u.png\n"},
             {"t.png", png(noise(1))},
             {"u.png", png(noise(2))}});
    project.build();
    EXPECT_THAT(project.run({"kiln", "extract", "a", "-o", "a.glb"}).errors,
                ::testing::HasSubstr("glTF wants t and u in one image"));
}

TEST(ExtractedGlb, BuildsToTheSamePoses) {
    GltfFile file;
    file.attributes()["JOINTS_0"] =
        file.accessor<std::uint8_t>(4, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    file.attributes()["WEIGHTS_0"] = file.accessor(4, {1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0});
    file.primitive()["targets"][0]["POSITION"] = file.accessor(3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.shape()["skin"] = 0;
    file.json["skins"][0]["joints"] = {file.node("left"), file.node("right")};
    file.animate(2, "translation", file.accessor(3, {0, 0, 0, 8, 0, 0}));
    file.animate(0, "weights", file.accessor(1, {0, 1}));
    file.json["animations"][0]["name"] = "right";
    file.json["cameras"] =
        R"([{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}}])"_json;
    file.json["extensions"]["KHR_lights_punctual"]["lights"] =
        R"([{"type": "point", "color": [1, 0.5, 0], "intensity": 3, "range": 8}])"_json;
    file.node("eye", R"({"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}})"_json);

    const Extracted glb(file.built().project);
    EXPECT_EQ(glb.json["cameras"], file.json["cameras"]);
    EXPECT_EQ(glb.json["extensions"], file.json["extensions"]);
    EXPECT_EQ(glb.json["scenes"][0]["nodes"].size(), 1) << "a skin's bones need one root";
    BuiltScene again(Files{{"b.glb", glb.file}});
    EXPECT_THAT(again.build.faults, IsEmpty());
    EXPECT_THAT(again.at(1, "b:right").moved({1, 0, 0}), is_near({3, 0, 0.5F}, 0.001F));
}

}  // namespace
}  // namespace kiln::testing
