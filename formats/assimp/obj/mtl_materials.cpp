#include "formats/assimp/obj/mtl_materials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <set>

#include "formats/assimp/obj/mtl_textures.h"
#include "formats/assimp/obj/statements.h"
#include "formats/assimp/phong.h"
#include "formats/assimp/words.h"
#include "formats/scene/material_extensions.h"

namespace kiln::formats::obj {
namespace {

using enum TextureSlot;

struct MapKeyword {
    std::string_view keyword;
    TextureSlot slot{};
    const char* property = "";  ///< Its name if it has no slot, or if that is taken.
    TextureContent content = TextureContent::kData;
};

/// Of two keywords for one slot, the earlier gets it.
constexpr std::array kMapKeywords{
    MapKeyword{"map_kd", kBaseColor, "diffuse", TextureContent::kColor},
    MapKeyword{"map_ke", kEmissive, "emission", TextureContent::kColor},
    MapKeyword{"map_emissive", kEmissive, "emission", TextureContent::kColor},
    MapKeyword{"map_ks", kSpecular, "specular", TextureContent::kColor},
    MapKeyword{"map_pr", kRoughness, "roughness"},
    MapKeyword{"map_ns", kRoughness, "shininess"},
    MapKeyword{"map_pm", kMetallic, "metallic"},
    MapKeyword{"map_ao", kOcclusion, "occlusion"},
    MapKeyword{"map_ka", kOcclusion, "ambient", TextureContent::kColor},
    MapKeyword{"map_d", kOpacity, "opacity"},
    MapKeyword{"map_opacity", kOpacity, "opacity"},
    MapKeyword{"map_tr", kOpacity, "transparency"},
    MapKeyword{"norm", kNormal, "normal", TextureContent::kNormal},
    MapKeyword{"map_kn", kNormal, "normal", TextureContent::kNormal},
    MapKeyword{"map_normal", kNormal, "normal", TextureContent::kNormal},
    MapKeyword{"map_bump", kHeight, "bump"},
    MapKeyword{"bump", kHeight, "bump"},
    MapKeyword{"disp", kHeight, "displacement"},
    MapKeyword{"map_disp", kHeight, "displacement"},
    MapKeyword{"map_ps", kProperty, "sheenColorTexture", TextureContent::kColor},
    MapKeyword{"map_pc", kProperty, "clearcoatTexture"},
    MapKeyword{"map_pcr", kProperty, "clearcoatRoughnessTexture"},
    MapKeyword{"refl", kProperty, "reflection", TextureContent::kColor},
    MapKeyword{"map_refl", kProperty, "reflection", TextureContent::kColor},
    MapKeyword{"decal", kProperty, "decal"}};

/// The other keywords that are read, and those that have no effect in a PBR renderer.
const std::set<std::string_view> kValueKeywords{
    "kd", "ks", "ke", "ka", "ns",  "ni",    "d",      "tr",      "tf",      "kt",        "illum",
    "pr", "pm", "ps", "pc", "pcr", "aniso", "anisor", "map_rma", "map_orm", "sharpness", "map_aat"};

class MaterialMaker {
public:
    MaterialMaker(const MtlEntry& entry, std::vector<std::string>& omissions)
        : entry_(entry),
          omissions_(omissions),
          is_from_blender_(entry.program == MtlEntry::Program::kBlender),
          illum_(number("illum", 2)) {}

    SceneMaterial make() {
        material_.name = entry_.name;
        read_packed_map("map_rma", {kRoughness, kMetallic, kOcclusion});
        read_packed_map("map_orm", {kOcclusion, kRoughness, kMetallic});
        std::ranges::for_each(kMapKeywords, std::bind_front(&MaterialMaker::read_maps, this));
        read_colors();
        read_highlight();
        read_opacity();
        read_layers();
        read_other_keywords();
        return std::move(material_);
    }

private:
    bool has(const std::string& keyword) const { return entry_.statements.contains(keyword); }

    /// Returns a keyword's numbers. Of several statements, the last counts.
    std::vector<double> numbers(const std::string& keyword) {
        if (!has(keyword)) {
            return {};
        }
        std::string_view rest =
            without_comment(std::prev(entry_.statements.upper_bound(keyword))->second);
        std::vector<double> found;
        while (!rest.empty()) {
            const std::string_view word = take_word(rest);
            if (const std::optional<double> value = to_number(word);
                value && std::isfinite(*value)) {
                found.push_back(*value);
            } else {
                omit(fmt::format("\"{}\" in {}", word, keyword), "give plain numbers");
            }
        }
        return found;
    }

    float number(const std::string& keyword, float absent) {
        const std::vector<double> found = numbers(keyword);
        return found.empty() ? absent : static_cast<float>(found[0]);
    }

    /// One number stands for a gray.
    Vec3 color(const std::string& keyword, float absent) {
        std::vector<double> found = numbers(keyword);
        found.resize(3, found.empty() ? absent : double{found[0]});
        return {static_cast<float>(found[0]), static_cast<float>(found[1]),
                static_cast<float>(found[2])};
    }

    /// A texture multiplies its color. But Maya writes black beside one, and Blender and 3ds Max
    /// write the color that it has replaced.
    Vec3 color_under(TextureSlot slot, const std::string& keyword, float absent) {
        if (!material_.has_slot(slot)) {
            return color(keyword, absent);
        }
        const Vec3 given = color(keyword, 1);
        return given == Vec3() || entry_.program != MtlEntry::Program::kOther ? Vec3{1, 1, 1}
                                                                              : given;
    }

    void omit(const std::string& what, std::string_view fix) {
        omissions_.push_back(
            fmt::format("{} of the material \"{}\" is left out; {}", what, entry_.name, fix));
    }

    std::vector<TextureStatement> maps(std::string_view keyword) {
        std::vector<TextureStatement> found;
        const auto [first, end] = entry_.statements.equal_range(std::string(keyword));
        for (const auto& [name, text] : std::ranges::subrange(first, end)) {
            TextureStatement map = read_texture_statement(text);
            for (const std::string& option : map.ignored) {
                omit(fmt::format("the option {} in {}", option, name), "bake it into the image");
            }
            map.texture.named_in = entry_.library;
            // Blender writes a dot for an image that has no file.
            if (!map.texture.path.empty() && map.texture.path != ".") {
                found.push_back(std::move(map));
            }
        }
        return found;
    }

    void read_packed_map(std::string_view keyword, const std::array<TextureSlot, 3>& slots) {
        constexpr std::array kChannels{TextureChannel::kRed, TextureChannel::kGreen,
                                       TextureChannel::kBlue};
        for (TextureStatement& map : maps(keyword)) {
            for (std::size_t at = 0; at < slots.size(); ++at) {
                map.texture.slot = slots[at];
                map.texture.channel = kChannels[at];
                map.texture.prefers_alpha = false;
                add_texture(material_, map.texture, std::string(keyword));
            }
        }
    }

    /// Blender keeps its roughness map in map_Ns, and its metal map in the reflection's place.
    void read_maps(const MapKeyword& form) {
        for (TextureStatement& map : maps(form.keyword)) {
            SceneTexture& texture = map.texture;
            const bool is_base = is_base_color_file(material_, texture.path);
            texture.slot =
                is_from_blender_ && form.keyword.ends_with("refl") ? kMetallic : form.slot;
            texture.content = form.content;
            if (const ExtensionTexture* extension = find_extension_texture(form.property)) {
                texture.channel =
                    texture.channel == TextureChannel::kRgb ? extension->channel : texture.channel;
            }
            texture.prefers_alpha = texture.prefers_alpha && form.slot == kOpacity;
            texture.is_inverted = (form.keyword == "map_ns" && !is_from_blender_) ||
                                  (form.keyword == "map_tr" && !is_base);
            if (form.slot == kNormal || (form.slot == kHeight && !material_.has_slot(kNormal) &&
                                         !material_.has_slot(kHeight))) {
                material_.normal_scale = map.bump_multiplier;
            }
            // Exporters give one image under two spellings of a keyword, and as the ambient color.
            const bool is_repeated =
                std::ranges::any_of(material_.textures, [&](const SceneTexture& it) {
                    return it.slot == texture.slot && it.slot != kProperty &&
                           it.path == texture.path;
                });
            if (!is_repeated && !(form.keyword == "map_ka" && is_base)) {
                add_texture(material_, texture,
                            form.property + (map.type.empty() ? "" : "-" + map.type));
            }
        }
    }

    void read_colors() {
        set_base_color(material_, color_under(kBaseColor, "kd", 0.6F));
        material_.emissive = color_under(kEmissive, "ke", 0);
        material_.is_unlit = illum_ == 0;
        // Blender writes its metalness as the ambient color of a mirror.
        const bool is_metal = is_from_blender_ && (illum_ == 3 || illum_ == 6);
        const float metallic = number("pm", is_metal ? color("ka", 0).x : 0);
        material_.metallic = material_.has_slot(kMetallic) && (metallic == 0 || is_from_blender_)
                                 ? 1
                                 : std::clamp(metallic, 0.0F, 1.0F);
    }

    /// Blender's Ns is 1000 times the square of the glossiness, and its Ks is 0.5 for glTF's 1.
    void read_highlight() {
        const float exponent = std::max(number("ns", 0), 0.0F);
        const Vec3 specular = color_under(kSpecular, "ks", is_from_blender_ ? 0.5F : 1);
        if (is_from_blender_) {
            set_highlight(material_, material_.has_slot(kSpecular) ? specular : specular * 2,
                          1 - std::sqrt(std::min(exponent / 1000, 1.0F)));
        } else if (illum_ >= 2) {
            set_highlight(material_, specular, roughness_of_exponent(exponent));
        }
        const float given = number("pr", material_.has_slot(kRoughness) ? 1 : material_.roughness);
        material_.roughness = material_.has_slot(kRoughness) && (given == 0 || is_from_blender_)
                                  ? 1
                                  : std::clamp(given, 0.0F, 1.0F);
    }

    /// Some exporters write Tr 1 for an opaque material, and Maya has only Tf, as the opacity.
    void read_opacity() {
        const Vec3 filter = color(has("tf") ? "tf" : "kt", 0);
        const float passed = (filter.x + filter.y + filter.z) / 3;
        float opacity = 1;
        if (has("d")) {
            opacity = number("d", 1);
        } else if (has("tr")) {
            opacity = number("tr", 0) < 1 ? 1 - number("tr", 0) : 1;
        } else if (illum_ == 4 && passed > 0) {
            opacity = passed;
        }
        const bool is_replaced = material_.has_slot(kOpacity) &&
                                 (opacity == 0 || entry_.program != MtlEntry::Program::kOther);
        material_.base_color[3] = is_replaced ? 1 : std::clamp(opacity, 0.0F, 1.0F);
        const bool refracts =
            illum_ == 6 || illum_ == 7 || illum_ == 9 || (is_from_blender_ && has("pr"));
        if (refracts && passed > 0 && (opacity == 1 || is_from_blender_)) {
            material_.properties.push_back({"transmissionFactor", "", {std::min(passed, 1.0F)}});
        }
        set_refraction(material_, number("ni", 1));
    }

    void read_layers() {
        std::vector<SceneProperty>& properties = material_.properties;
        if (const Vec3 sheen = color("ps", has("map_ps") ? 1 : 0); sheen != Vec3()) {
            properties.push_back({"sheenColorFactor", "", {sheen.x, sheen.y, sheen.z}});
        }
        if (const float coat = number("pc", has("map_pc") ? 1 : 0); coat > 0) {
            properties.push_back({"clearcoatFactor", "", {coat}});
            properties.push_back(
                {"clearcoatRoughnessFactor", "", {number("pcr", has("map_pcr") ? 1 : 0)}});
        }
        if (const float anisotropy = number("aniso", 0); anisotropy > 0) {
            properties.push_back({"anisotropyStrength", "", {anisotropy}});
            properties.push_back(
                {"anisotropyRotation", "", {number("anisor", 0) * 2 * std::numbers::pi}});
        }
    }

    void read_other_keywords() {
        for (const auto& [keyword, text] : entry_.statements) {
            if (kValueKeywords.contains(keyword) ||
                std::ranges::count(kMapKeywords, keyword, &MapKeyword::keyword) > 0) {
                continue;
            }
            if (keyword.starts_with("map_")) {
                omit("the texture in " + keyword, "Kiln does not know that keyword");
            } else {
                material_.properties.push_back(parse_property(keyword, text));
            }
        }
    }

    const MtlEntry& entry_;
    std::vector<std::string>& omissions_;
    bool is_from_blender_;
    float illum_;  ///< The number of its lighting model.
    SceneMaterial material_;
};

}  // namespace

SceneMaterial to_material(const MtlEntry& entry, std::vector<std::string>& omissions) {
    return MaterialMaker(entry, omissions).make();
}

}  // namespace kiln::formats::obj
