// A shading node that sets an attribute which is not listed here is reported. So the lists also
// hold the attributes that have no effect in a game.
#include "formats/bytes/take_until.h"
#include "formats/maya/graph/schema_entries.h"

namespace kiln::formats::maya {
namespace {

constexpr Parts kUv{"U", "V"};

Entry scalar(std::string_view name, std::string_view short_name, double absent = 0) {
    return {name, short_name, Unit::kPlain, glm::dvec3(absent)};
}

Entry rgb(std::string_view name, std::string_view short_name, double absent = 0,
          std::string_view whole_short_name = "") {
    return {name, short_name, Unit::kPlain, glm::dvec3(absent), kRgb, whole_short_name};
}

/// Makes entries of short names, with spaces between them, whose values are never read.
Entries idle(std::string_view names) {
    Entries entries;
    while (!names.empty()) {
        const std::string_view name = take_until(names, ' ');
        entries.push_back({name, name, Unit::kData});
    }
    return entries;
}

/// Maya stores the last values of some outputs, and of the inputs that its renderer fills.
const Entries kEveryShadingNode = idle("ihi cch fzn bnm icn oc ot oa omo ogc hws ltd pc rad oi");

/// The idle ones steer ray tracing, shadows and mattes.
const std::vector<Entries> kLambert{idle("rdl fakc absb crab thik mom mog maga opad trdp mrfi hs"),
                                    {rgb("color?", "c?", 0.5),
                                     scalar("diffuse", "dc", 0.8),
                                     rgb("transparency?", "it?"),
                                     rgb("incandescence?", "i?", 0, "ic"),
                                     rgb("ambientColor?", "ac?", 0, "ambc"),
                                     {"normalCamera?", "n?"},
                                     scalar("translucence", "tc"),
                                     scalar("translucenceDepth", "trsd", 0.5),
                                     scalar("translucenceFocus", "tcf", 0.5),
                                     scalar("glowIntensity", "gi"),
                                     scalar("refractions", "rfc"),
                                     scalar("refractiveIndex", "rfi", 1)}};

std::vector<Entries> shiny(const Entries& own) {
    std::vector<Entries> groups = kLambert;
    groups.push_back(idle("fll rsp"));
    groups.push_back({rgb("specularColor?", "s?", 0.5, "sc"), scalar("reflectivity", "rfl", 0.5),
                      rgb("reflectedColor?", "r?", 0, "rc")});
    groups.push_back(own);
    return groups;
}

/// Standard Surface and OpenPBR spell these alike.
const Entries kLayers{rgb("baseColor?", "bc?", 0.8),      {"normalCamera?", "n?"},
                      rgb("emissionColor?", "ec?", 1),    rgb("specularColor?", "sc?", 1),
                      scalar("specularIOR", "sior", 1.5), rgb("transmissionColor?", "trc?", 1),
                      scalar("transmissionDepth", "td"),  rgb("subsurfaceColor?", "subc?", 1),
                      rgb("coatColor?", "ctc?", 1),       scalar("coatIOR", "ctior", 1.5)};

const Entries kStandard{scalar("base", "b", 1),
                        scalar("diffuseRoughness", "dr"),
                        scalar("metalness", "m"),
                        scalar("specular", "s", 1),
                        scalar("specularRoughness", "sr", 0.4),
                        scalar("specularAnisotropy", "sa"),
                        scalar("specularRotation", "srot"),
                        scalar("transmission", "t"),
                        scalar("subsurface", "sub"),
                        rgb("subsurfaceRadius?", "subr?", 1),
                        scalar("subsurfaceScale", "subs", 1),
                        scalar("sheen", "sh"),
                        rgb("sheenColor?", "shc?", 1),
                        scalar("sheenRoughness", "shr", 0.3),
                        scalar("coat", "ct"),
                        scalar("coatRoughness", "ctr", 0.1),
                        scalar("coatAnisotropy", "cta"),
                        scalar("coatRotation", "ctro"),
                        scalar("coatAffectColor", "ctac"),
                        scalar("coatAffectRoughness", "ctar"),
                        {"coatNormal?", "ctn?"},
                        scalar("thinFilmThickness", "tft"),
                        scalar("thinFilmIOR", "tfior", 1.5),
                        scalar("emission", "e"),
                        rgb("opacity?", "op?", 1),
                        scalar("thinWalled", "tw")};

const Entries kOpenPbr{scalar("baseWeight", "b", 1),
                       scalar("baseDiffuseRoughness", "dr"),
                       scalar("baseMetalness", "m"),
                       scalar("specularWeight", "s", 1),
                       scalar("specularRoughness", "sr", 0.3),
                       scalar("specularRoughnessAnisotropy", "sa"),
                       scalar("transmissionWeight", "t"),
                       scalar("subsurfaceWeight", "sub"),
                       scalar("fuzzWeight", "fw"),
                       rgb("fuzzColor?", "fzc?", 1),
                       scalar("fuzzRoughness", "fzr", 0.5),
                       scalar("coatWeight", "ct"),
                       scalar("coatRoughness", "ctr"),
                       scalar("coatDarkening", "ctdk", 1),
                       scalar("emissionLuminance", "elu"),
                       scalar("geometryOpacity", "geop", 1),
                       scalar("geometryThinWalled", "tw")};

/// Arnold's short names are whole words, so only those with parts or defaults need be here.
const Entries kArnold{rgb("baseColor?", "base_color?", 0.8),
                      {"normalCamera?", "n?"},
                      rgb("opacity?", "opacity?", 1),
                      scalar("emission", "emission"),
                      rgb("emissionColor?", "emission_color?", 1),
                      rgb("specularColor?", "specular_color?", 1),
                      scalar("specularRoughness", "specular_roughness", 0.2)};

const Entries kPlacement{{"repeat?", "re?", Unit::kPlain, kOne, kUv, {}, "repeatUV"},
                         {"offset?", "of?", Unit::kPlain, {}, kUv},
                         {"coverage?", "c?", Unit::kPlain, kOne, kUv},
                         {"translateFrame?", "tf?", Unit::kPlain, {}, kUv},
                         {"noise?", "n?", Unit::kPlain, {}, kUv, {}, "noiseUV"},
                         {"rotateFrame", "rf", Unit::kAngle},
                         {"rotateUV", "r", Unit::kAngle},
                         scalar("mirrorU", "mu"),
                         scalar("mirrorV", "mv"),
                         scalar("wrapU", "wu", 1),
                         scalar("wrapV", "wv", 1),
                         scalar("stagger", "s"),
                         {"uvCoord", "uv", Unit::kData}};

/// The idle ones are copies of the placement's, or steer caches, swatches and offline filters. The
/// slot decides the color space, and a sequence brings all its frames.
const Entries kIdleInFile = idle(
    "c tf rf mu mv s wu wv re of ro n vt1 vt2 vt3 vc1 fs cs cp cme cmcf cmcp ws ifr dc f fo fw pf "
    "pfr blp uca umr uhc sce ece bci fe io dfl ftnp cfnp utpq utpd utpg butp eutn eutp pft pfw pfb "
    "pfs pfil hm he vin vinu fsg os");

const Entries kFile{{"fileTextureName", "ftn", Unit::kData},
                    scalar("useFrameExtension", "ufe"),
                    scalar("uvTilingMode", "uvt"),
                    scalar("filterType", "ft", 3),
                    rgb("colorGain?", "cg?", 1),
                    rgb("colorOffset?", "co?"),
                    scalar("exposure", "exp"),
                    scalar("alphaGain", "ag", 1),
                    scalar("alphaOffset", "ao"),
                    scalar("alphaIsLuminance", "ail"),
                    scalar("invert", "i"),
                    {"uvCoord", "uv", Unit::kData},
                    {"outColor?", "oc?", Unit::kData, {}, kRgb},
                    {"outTransparency?", "ot?", Unit::kData, {}, kRgb},
                    {"outAlpha", "oa", Unit::kData}};

}  // namespace

TypeEntries shading_entries() {
    TypeEntries types{
        {"lambert", kLambert},
        {"phong", shiny({scalar("cosinePower", "cp", 20)})},
        {"phongE", shiny({scalar("roughness", "rn", 0.5), scalar("highlightSize", "hls", 0.5),
                          rgb("whiteness?", "wn?", 0.5)})},
        {"blinn",
         shiny({scalar("eccentricity", "ec", 0.3), scalar("specularRollOff", "sro", 0.7)})},
        {"anisotropic", shiny({scalar("roughness", "roug", 0.7)})},
        {"surfaceShader",
         {{rgb("outColor?", "oc?"), rgb("outTransparency?", "ot?"), rgb("outGlowColor?", "og?")}}},
        {"standardSurface", {kLayers, kStandard}},
        {"openPBRSurface", {kLayers, kOpenPbr}},
        {"aiStandardSurface", {kArnold}},
        {"file", {kIdleInFile, kFile}},
        {"place2dTexture", {idle("vt1 vt2 vt3 vc1 fs fa"), kPlacement}},
        {"bump2d",
         {idle("vc1 vc2 p3d bf bfo ae"),
          {scalar("bumpValue", "bv"), scalar("bumpInterp", "bi"), scalar("bumpDepth", "bd", 1)}}},
        {"aiNormalMap", {{rgb("input?", "input?"), scalar("strength", "strength", 1)}}},
        {"aiBump2d", {{scalar("bumpMap", "bump_map"), scalar("bumpHeight", "bump_height", 1)}}},
        {"displacementShader",
         {{scalar("displacement", "d"),
           {"vectorDisplacement?", "vd?"},
           scalar("scale", "scl", 1)}}}};
    for (auto& [type, groups] : types) {
        groups.insert(groups.begin(), kEveryShadingNode);
    }
    return types;
}

}  // namespace kiln::formats::maya
