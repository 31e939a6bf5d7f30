// What an image becomes when no rule says, by its pixels, its name and its users.
#include <algorithm>
#include <array>
#include <cmath>

#include "kiln/sprite.h"
#include "tests/support/painting.h"
#include "tests/textures/texture_project.h"

namespace kiln::testing {
namespace {

/// Four colors that lie on no line, and clear pixels, at random.
Image pixel_art(std::uint32_t width, std::uint32_t height) {
    constexpr std::array<Pixel, 5> kColors{
        {{}, {0, 0, 0, 255}, {255, 0, 255, 255}, {0, 200, 255, 255}, {40, 170, 60, 255}}};
    Image image = noise(1, width, height);
    std::ranges::for_each(image.pixels, [&](Pixel& it) { it = kColors[it.red % kColors.size()]; });
    return image;
}

/// Soft waves, which no format harms.
Image waves(std::uint32_t width, std::uint32_t height) {
    return drawn(width, height, [&](std::uint32_t x, std::uint32_t y) {
        const auto wave = [](double share) {
            return static_cast<std::uint8_t>(std::lround(128 + 100 * std::sin(share * 9)));
        };
        return Pixel{wave((x + 0.5) / width), wave((y + 0.5) / height), 90, 255};
    });
}

Image gray_grain(std::uint32_t side) {
    Image image = noise(2, side, side);
    std::ranges::for_each(image.pixels, [](Pixel& it) { it = {it.red, it.red, it.red, 255}; });
    return image;
}

/// One color, within a clear border.
Image icon_of(Pixel color) {
    return drawn(8, 8, [&](std::uint32_t x, std::uint32_t y) {
        return x % 7 == 0 || y % 7 == 0 ? Pixel() : color;
    });
}

std::string map_with(const std::string& tileset) {
    return R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">)" +
           tileset +
           R"(<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>)";
}

std::string tileset_of(const std::string& attributes, const std::string& image) {
    return R"(<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2" )" +
           attributes + "><image " + image + "/></tileset>";
}

TEST(DefaultFormat, PixelArtStaysExactOnEveryPlatformAndAPaintingIsCompressed) {
    const Project project("", {{"icon.png", png(pixel_art(32, 32))},
                               {"sheet.png", png(pixel_art(400, 300))},
                               {"plain.png", png(filled({9, 8, 7, 255}, 32, 32))},
                               {"gray.png", png(gray_grain(256))},
                               {"painting.png", png(painting(1, 320, 256))}});
    for (const auto& [platform, blocks] :
         {std::pair("mobile", PixelFormat::kAstc4x4), {"desktop", PixelFormat::kBc7}}) {
        const OpenBuild built(project, platform);
        for (const char* name : {"plain", "gray", "painting"}) {
            EXPECT_EQ(built.get<Texture>(name).format(), blocks) << name;
        }
        EXPECT_EQ(built.get<Texture>("icon").format(), PixelFormat::kRgba8);
        EXPECT_EQ(built.get<Texture>("sheet").format(), PixelFormat::kRgba8);
    }
    EXPECT_EQ(project.image("sheet").pixels, pixel_art(400, 300).pixels);
}

TEST(DefaultFormat, ARuleCanNameTheFamilyOrTakeBackAFormat) {
    const Project project(
        kRaw + rule("format = 'auto-astc'", "a.*") + rule("format = 'auto'", "b.*"),
        {{"a.png", png(waves(64, 64))}, {"b.png", png(waves(64, 64))}});
    EXPECT_EQ(OpenBuild(project).get<Texture>("a").format(), PixelFormat::kAstc4x4);
    EXPECT_EQ(OpenBuild(project).get<Texture>("b").format(), PixelFormat::kBc7);
    EXPECT_EQ(OpenBuild(project, "mobile").get<Texture>("b").format(), PixelFormat::kAstc4x4);
}

TEST(DefaultFormat, TheReportSaysWhy) {
    const Project project(
        "", {{"icon.png", png(pixel_art(32, 32))}, {"wide.png", png(waves(201, 150))}});
    project.build();
    const std::string path = project.kiln({"report", "--no-open"});
    const std::string page =
        project.read(path.substr(path.rfind("out/"), path.size() - path.rfind("out/") - 1));
    EXPECT_THAT(page, HasSubstr("It has few colors, which bc7 would change"));
    EXPECT_THAT(page, HasSubstr("stretched to sides that are multiples of 4"));
}

TEST(DefaultFormat, OneSpriteThatBlocksWouldHarmKeepsItsAtlasExact) {
    const Project project(rule("atlas = 'soft'") + rule("atlas = 'mixed'", "m*"),
                          {{"s.png", png(waves(61, 50))},
                           {"m1.png", png(waves(61, 50))},
                           {"m2.png", png(pixel_art(9, 9))}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("mixed").format(), PixelFormat::kRgba8);
    EXPECT_EQ(built.get<Texture>("soft").format(), PixelFormat::kBc7);
    EXPECT_EQ(size_of(built.get<Texture>("soft")), std::pair(68, 56));
}

TEST(DefaultFormat, ValuesAboveOneGetAnHdrFormat) {
    const Project project(rule("usage = 'data'", "depth.*"), {{"sun.hdr", radiance(8, 4, 2)},
                                                              {"dusk.hdr", radiance(8, 4, -1)},
                                                              {"odd.hdr", radiance(1, 1, 2)},
                                                              {"depth.hdr", radiance(8, 4, 2)}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("sun").format(), PixelFormat::kBc6h);
    EXPECT_FALSE(built.get<Texture>("sun").is_srgb());
    EXPECT_EQ(built.get<Texture>("depth").format(), PixelFormat::kRgba16f);
    EXPECT_EQ(text_of(built.get<Texture>("odd").mip(0).bytes),
              from_bytes({0, 0x44, 0, 0x44, 0, 0x44, 0, 0x3c}));
    EXPECT_EQ(built.get<Texture>("dusk").format(), PixelFormat::kBc7);
    EXPECT_EQ(project.image("dusk").pixels[0], (Pixel{188, 188, 188, 255}));
    EXPECT_EQ(OpenBuild(project, "mobile").get<Texture>("sun").format(), PixelFormat::kAstc4x4Hdr);
}

TEST(Sizes, EveryDefaultIsOneThatAllApisTakeAndKnowsItsSource) {
    const Project project(rule("max-size = 150", "limited*") + rule("hot-spot = 'top'", "sprite*"));
    std::map<std::string, std::pair<int, int>> sizes;
    for (unsigned seed = 0; seed < 24; ++seed) {
        const std::string name =
            std::array{"plain", "limited", "sprite"}[seed % 3] + std::to_string(seed);
        const Image image = waves(1 + seed * 53 % 311, 1 + seed * 97 % 293);
        sizes[name] = {image.width, image.height};
        project.write_source(name + ".tga", tga(image));
    }
    for (const char* platform : {"desktop", "mobile"}) {
        const OpenBuild built(project, platform);
        for (const auto& [name, size] : sizes) {
            const auto texture = built.get<Texture>(name);
            const std::uint32_t side = block_shape(texture.format()).side;
            EXPECT_EQ(texture.width() % side + texture.height() % side, 0) << name;
            EXPECT_EQ(source_size_of(texture), size) << name;
            EXPECT_TRUE(!name.starts_with("sprite") || size_of(texture) == size) << name;
            EXPECT_TRUE(!name.starts_with("limited") ||
                        std::max(texture.width(), texture.height()) <= 150)
                << name;
        }
    }
}

TEST(Sizes, AStretchedImageStillSpansItsUvs) {
    const Project project("", {{"a.png", png(waves(201, 150))}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("a").format(), PixelFormat::kBc7);
    ASSERT_EQ(size_of(built.get<Texture>("a")), std::pair(204, 152));
    EXPECT_GT(psnr(waves(204, 152), project.image("a")), 40);
}

TEST(Sizes, LookUpTablesStripsAndSheetsAreNeverStretched) {
    Image sheet = waves(641, 420);
    for (std::uint32_t y = 0; y < sheet.height; ++y) {
        sheet.row(y)[200] = sheet.row(y)[400] = {};
    }
    const std::map<std::string, Image> images{{"table", waves(1089, 33)},
                                              {"aligned_table", waves(32, 1024)},
                                              {"strip", waves(750, 150)},
                                              {"sheet", sheet}};
    const Project project;
    for (const auto& [name, image] : images) {
        project.write_source(name + ".tga", tga(image));
    }
    project.build();
    for (const auto& [name, image] : images) {
        EXPECT_TRUE(project.image(name).pixels == image.pixels) << name;
    }
}

TEST(Sizes, ANamedBcFormatKeepsTheSizeWithAWarning) {
    const Project project(rule("format = 'bc7'") + rule("format = 'astc6x6'", "b.*"),
                          {{"a.png", png(waves(30, 32))},
                           {"b.png", png(waves(32, 32))},
                           {"c.png", png(waves(32, 32))}});
    EXPECT_THAT(project.build().faults, ElementsAre("texture-unaligned a.png"));
    EXPECT_EQ(size_of(OpenBuild(project).get<Texture>("a")), std::pair(30, 32));
}

TEST(Names, OfAMaterialsMapsCountWhereThePixelsAgree) {
    const std::string normals = png(filled({128, 128, 255, 255}));
    const std::string gray = png(gray_grain(8));
    const std::string colors = png(filled({200, 90, 20, 255}));
    const Files as_normals{{"Bricks059_1K-PNG_NormalGL.png", normals},
                           {"rock_01_nor_gl_2k.png", normals},
                           {"T_Wall_N.png", normals},
                           {"Gun_Normal_OpenGL.1001.png", normals},
                           {"cliffnormals.png", normals}};
    const Files as_data{{"wood_rough.png", gray},
                        {"wood_ao_4k.png", gray},
                        {"tinted_rough.png", png(filled({110, 100, 95, 255}))},
                        {"wood_orm.png", colors},
                        {"wood_metal.png", gray},
                        {"tin_arm_1k.png", colors},
                        {"Gun_Mixed_AO.png", gray},
                        {"T_Wall_R.png", gray},
                        {"Gun_OcclusionRoughnessMetallic.png", colors},
                        {"Gun_MetallicSmoothness.png", colors},
                        {"Bricks059_1K-PNG_AmbientOcclusion.png", gray},
                        {"wood_rough@de.png", gray}};
    const Files as_colors{{"sea_rough.png", colors},     {"sword_metal.png", gray},
                          {"robot_arm.png", colors},     {"arrow_r.png", gray},
                          {"fake_NormalGL.png", colors}, {"storm.png", gray},
                          {"rough/wall.png", gray},      {"rough_wall.png", gray}};
    const std::map<TextureUsage, Files> wanted{{TextureUsage::kNormal, as_normals},
                                               {TextureUsage::kData, as_data},
                                               {TextureUsage::kColor, as_colors}};
    const Project project;
    for (const auto& [usage, files] : wanted) {
        std::ranges::for_each(files,
                              [&](const auto& it) { project.write_source(it.first, it.second); });
    }
    const OpenBuild built(project);
    for (const auto& [usage, files] : wanted) {
        for (const auto& [file, content] : files) {
            std::string name = file.substr(0, file.size() - 4);
            std::ranges::transform(name, name.begin(),
                                   [](unsigned char it) { return std::tolower(it); });
            EXPECT_EQ(built.get<Texture>(name).usage(), usage) << file;
        }
    }
}

TEST(Names, OfSpritesIconsAndBlueButtonsLeaveThemColor) {
    const std::string sprite = png(icon_of({200, 90, 20, 255}));
    const std::string gray_icon = png(icon_of({180, 180, 180, 255}));
    const std::string cornflower = png(filled({100, 149, 237, 255}));
    const Project project("", {{"hero_normal.png", sprite},
                               {"hero_arm.png", sprite},
                               {"hero_metal.png", gray_icon},
                               {"T_Knight_Arm.png", sprite},
                               {"brush_opacity.png", gray_icon},
                               {"T_Button_Normal.png", cornflower},
                               {"sky_normal_4k.png", cornflower},
                               {"decal_albedo.png", sprite},
                               {"decal_roughness.png", gray_icon}});
    const OpenBuild built(project);
    for (const char* name : {"hero_normal", "hero_arm", "hero_metal", "t_knight_arm",
                             "brush_opacity", "t_button_normal", "sky_normal_4k"}) {
        EXPECT_EQ(built.get<Texture>(name).usage(), TextureUsage::kColor) << name;
    }
    EXPECT_EQ(built.get<Texture>("decal_roughness").usage(), TextureUsage::kData);
}

TEST(Names, NeverFailAnAtlas) {
    const std::string normals = png(filled({128, 128, 255, 255}));
    const Project project(rule("atlas = 'mixed'") + rule("atlas = 'bumps'", "b*"),
                          {{"ship.png", png(noise(1))},
                           {"ship_nm.png", normals},
                           {"bow_nm.png", normals},
                           {"boat_nm.png", normals}});
    EXPECT_THAT(project.build().faults, ElementsAre("texture-incomplete ship_nm.png"));
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("mixed").usage(), TextureUsage::kColor);
    EXPECT_EQ(built.get<Texture>("bumps").usage(), TextureUsage::kNormal);
}

TEST(Names, DirectXNormalMapsBecomeOpenGlOnesByNameOrByRule) {
    const std::string file = png(filled({128, 108, 253, 255}));
    const Project project(
        kRaw + rule("normal-map = 'directx'", "unreal/*") + rule("normal-map = 'opengl'", "kept*"),
        {{"a_NormalDX.png", file},
         {"b_nor_dx_2k.png", file},
         {"c_Normal_DirectX.png", file},
         {"f_DirectX_Normal.png", file},
         {"unreal/d_n.png", file},
         {"e_NormalGL.png", file},
         {"dx7_nor_gl.png", file},
         {"kept_NormalDX.png", file},
         {"unreal/sky.png", file}});
    project.build();
    for (const char* name :
         {"a_normaldx", "b_nor_dx_2k", "c_normal_directx", "f_directx_normal", "unreal/d_n"}) {
        EXPECT_EQ(project.image(name).pixels[0], (Pixel{128, 147, 253, 255})) << name;
    }
    for (const char* name : {"e_normalgl", "dx7_nor_gl", "kept_normaldx", "unreal/sky"}) {
        EXPECT_EQ(project.image(name).pixels[0].green, 108) << name;
    }
}

TEST(Uses, AMaterialOverrulesAName) {
    const Project project("", {{"wall_rough.png", png(gray_grain(8))}});
    EXPECT_EQ(OpenBuild(project).get<Texture>("wall_rough").usage(), TextureUsage::kData);
    project.write_source("wall.mtl", "newmtl m\nmap_Kd wall_rough.png\n");
    project.write_source(
        "wall.obj",
        "mtllib wall.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    EXPECT_EQ(OpenBuild(project).get<Texture>("wall_rough").usage(), TextureUsage::kColor);
}

TEST(Uses, CutOutMaterialsSetTheAlphaTestUnlessARuleDoes) {
    std::string materials;
    for (const char* cutoff : {"0.25", "0.5", "0.875"}) {
        materials += std::string(materials.empty() ? "" : ",") +
                     R"({"alphaMode": "MASK", "alphaCutoff": )" + cutoff +
                     R"(, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";
    }
    const std::string scene =
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0},
                                   {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 1},
                                   {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 2}]}],
        "images": [{"uri": "leaf.png"}], "textures": [{"source": 0}], "materials": [)" +
        materials + "]}";
    const Project project("", {{"leaf.png", png(pixel_art(8, 8))}, {"tree.gltf", scene}});
    EXPECT_EQ(OpenBuild(project).get<Texture>("leaf").alpha_test(), 0.5F);
    project.write("kiln.toml", rule("alpha-test = 0"));
    EXPECT_EQ(OpenBuild(project).get<Texture>("leaf").alpha_test(), 0);
}

TEST(Uses, TilesStayExactAndApartInEveryMip) {
    constexpr std::array<Pixel, 4> kTiles{
        {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}};
    const auto tiles = [&](std::uint32_t side) {
        return drawn(side, side, [&](std::uint32_t x, std::uint32_t y) {
            return kTiles[x * 2 / side + y * 2 / side * 2];
        });
    };
    const Project project(
        "", {{"t.png", png(tiles(16))},
             {"m.tmx", map_with(tileset_of("", R"(source="t.png" width="16" height="16")"))}});
    const OpenBuild built(project);
    EXPECT_EQ(built.get<Texture>("t").format(), PixelFormat::kRgba8);
    ASSERT_EQ(built.get<Texture>("t").mip_count(), 4);
    for (int level = 0; level < 4; ++level) {
        EXPECT_EQ(project.image("t", {"--mip", std::to_string(level)}).pixels,
                  tiles(16 >> level).pixels)
            << level;
    }
}

TEST(Uses, ATransparentColorBecomesClearAndTheGapsBetweenTilesStayOutOfThem) {
    constexpr Pixel kGreen{0, 255, 0, 255};
    Image image = drawn(20, 20, [&](std::uint32_t x, std::uint32_t y) {
        return (x + 1) % 10 < 2 || (y + 1) % 10 < 2 ? Pixel{255, 255, 255, 255} : kGreen;
    });
    image.row(15)[15] = {255, 0, 255, 255};
    const Project project(
        "", {{"t.png", png(image)},
             {"m.tmx",
              map_with(tileset_of(R"(margin="1" spacing="2")",
                                  R"(source="t.png" trans="ff00ff" width="20" height="20")"))}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.image("t").row(15)[15], (Pixel{0, 255, 0, 0}));
    const Image half = project.image("t", {"--mip", "1"});
    EXPECT_THAT(half.row(0), Each(kGreen));
    EXPECT_THAT(half.row(4), Each(kGreen));
}

TEST(Uses, AWebpGivesWayToAnAtlasOfItsName) {
    const Project project("[[rule]]\nmatch = 'icons/*'\natlas = 'ui'\n",
                          {{"icons/a.png", png(noise(1))}, {"ui.webp", png(noise(2, 64, 64))}});
    EXPECT_THAT(project.build().faults, ::testing::ElementsAre("file-shadowed ui.webp"));
    EXPECT_LT(project.image("ui").width, 64);
}

TEST(Uses, ATilesetFindsAWebpOrADdsOnlyIfItNamesThatOrNoOtherImageFits) {
    const std::string image = png(noise(1, 16, 16));  // The content decides, not the extension.
    const auto tiles_of = [&](const std::string& source, const Names& files) {
        const Project project(
            "", {{"maps/m.tmx",
                  map_with(tileset_of("", "source='" + source + "' width='16' height='16'"))}});
        std::ranges::for_each(files, [&](const auto& it) { project.write_source(it, image); });
        EXPECT_THAT(project.build().faults, IsEmpty());
        const OpenBuild built(project);
        Names tilesets = project.names("texture");
        // Only a tileset's mips end at the size of a tile.
        std::erase_if(tilesets,
                      [&](const auto& it) { return built.get<Texture>(it).mip_count() != 4; });
        return tilesets;
    };
    EXPECT_EQ(tiles_of("t.psd", {"art/t.png", "web/t.webp"}), Names{"art/t"});
    EXPECT_EQ(tiles_of("t.png", {"art/t.png", "maps/t.dds"}), Names{"art/t"});
    EXPECT_EQ(tiles_of("C:/t.dds", {"art/t.png", "old/t.dds"}), Names{"art/t"});
    EXPECT_EQ(tiles_of("t.dds", {"art/t.png", "maps/t.dds"}), Names{"maps/t"});
    EXPECT_EQ(tiles_of("t.png", {"web/t.webp"}), Names{"web/t"});
}

TEST(Uses, AHeightmapIsNoTextureUnlessARuleGivesItAUsage) {
    const Project project("", {{"hills.png", png(gray_grain(33))},
                               {"land.terrain", "heightmap = 'hills.png'\nhighest = 9\n"}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.names("texture"), IsEmpty());
    project.write("kiln.toml", rule("usage = 'data'"));
    project.build();
    EXPECT_THAT(project.names("texture"), ElementsAre("hills"));
}

}  // namespace
}  // namespace kiln::testing
