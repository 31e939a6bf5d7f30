#include "formats/glb/materials.h"

#include <algorithm>

#include "formats/glb/property_json.h"
#include "formats/glb/textures.h"
#include "formats/scene/material_extensions.h"

namespace kiln::formats::glb {
namespace {

bool has_parts_without_material(const kiln::Scene& scene) {
    return std::ranges::any_of(scene.instances(), [&](const Instance& it) {
        return std::ranges::count(scene.mesh(it.mesh).level(0).parts, kNoIndex,
                                  &MeshPart::material) > 0;
    });
}

float within_unit(float value) { return std::clamp(value, 0.0F, 1.0F); }

/// Returns a property as its extension has it, or null if it does not fit there.
Json extension_json(const Property& property, const ExtensionValue& value) {
    const bool is_odd_index = value.name == "ior" && !property.numbers.empty() &&
                              property.numbers[0] > 0 && property.numbers[0] < 1;
    if (property.numbers.size() != value.width || is_odd_index) {
        return {};
    }
    Json numbers;
    for (const double number : property.numbers) {
        numbers.push_back(std::clamp(number, value.least, value.most));
    }
    return value.width == 1 ? numbers[0] : numbers;
}

class MaterialWriter {
public:
    MaterialWriter(const kiln::Scene& scene, std::size_t index, TextureWriter& textures,
                   GlbFile& file)
        : scene_(scene),
          index_(index),
          material_(scene.material(index)),
          textures_(textures),
          file_(file) {}

    Json write() {
        item_ = {{"name", material_.name},
                 {"doubleSided", material_.is_two_sided},
                 {"pbrMetallicRoughness", surface()}};
        write_alpha_mode();
        write_emission();
        if (material_.is_unlit) {
            file_.extend(item_, "KHR_materials_unlit");
        }
        if (put(item_, "normalTexture",
                in_channel(find(TextureSlot::kNormal), TextureChannel::kRgb))) {
            item_["normalTexture"]["scale"] = material_.normal_scale;
        }
        if (put(item_, "occlusionTexture",
                in_channel(find(TextureSlot::kOcclusion), TextureChannel::kRed))) {
            item_["occlusionTexture"]["strength"] = within_unit(material_.occlusion_strength);
        }
        for (std::size_t at = 0; at < material_.texture_count; ++at) {
            write_other_texture(scene_.material_texture(index_, at));
        }
        for (std::size_t at = 0; at < material_.property_count; ++at) {
            write_property(scene_.material_property(index_, at));
        }
        return std::move(item_);
    }

private:
    std::optional<MaterialTexture> find(TextureSlot slot) const {
        for (std::size_t at = 0; at < material_.texture_count; ++at) {
            if (const MaterialTexture texture = scene_.material_texture(index_, at);
                texture.slot == slot) {
                return texture;
            }
        }
        return std::nullopt;
    }

    /// Returns whether there was an image to put there.
    bool put(Json& object, const std::string& key, const ChannelSources& sources) {
        Json use = textures_.add(sources);
        if (use.is_null()) {
            return false;
        }
        object[key] = std::move(use);
        return true;
    }

    Json surface() {
        Color color = material_.base_color;
        std::ranges::transform(color, color.begin(), within_unit);
        Json pbr{{"baseColorFactor", color},
                 {"metallicFactor", within_unit(material_.metallic)},
                 {"roughnessFactor", within_unit(material_.roughness)}};
        const auto or_full = [&](TextureSlot slot) {
            return find(slot).value_or(MaterialTexture());
        };
        ChannelSources base = in_channel(or_full(TextureSlot::kBaseColor), TextureChannel::kRgb);
        if (material_.alpha_mode != AlphaMode::kOpaque) {
            base[3] = or_full(TextureSlot::kOpacity);
        }
        put(pbr, "baseColorTexture", base);
        put(pbr, "metallicRoughnessTexture",
            {std::nullopt, or_full(TextureSlot::kRoughness), or_full(TextureSlot::kMetallic)});
        return pbr;
    }

    void write_alpha_mode() {
        if (material_.alpha_mode == AlphaMode::kMask) {
            item_["alphaMode"] = "MASK";
            item_["alphaCutoff"] = std::max(material_.alpha_cutoff, 0.0F);
        } else if (material_.alpha_mode == AlphaMode::kBlend) {
            item_["alphaMode"] = "BLEND";
        }
    }

    /// glTF's emissive factor is at most 1, so the rest goes into the strength.
    void write_emission() {
        const auto [red, green, blue] = material_.emissive;
        const float excess = std::max({red, green, blue, 1.0F});
        item_["emissiveFactor"] = {within_unit(red / excess), within_unit(green / excess),
                                   within_unit(blue / excess)};
        if (const float strength = std::max(material_.emissive_strength * excess, 0.0F);
            strength != 1) {
            file_.extend(item_, "KHR_materials_emissive_strength")["emissiveStrength"] = strength;
        }
        put(item_, "emissiveTexture",
            in_channel(find(TextureSlot::kEmissive), TextureChannel::kRgb));
    }

    /// Writes a texture of an extension. One that glTF has no place for gets its name in `extras`.
    void write_other_texture(const MaterialTexture& texture) {
        const std::string name(other_name(texture));
        if (const ExtensionTexture* known = find_extension_texture(name)) {
            put(file_.extend(item_, known->extension), name, in_channel(texture, known->channel));
        } else if (!name.empty()) {
            item_["extras"][name] = texture.name;
        }
    }

    static std::string_view other_name(const MaterialTexture& texture) {
        switch (texture.slot) {
            case TextureSlot::kSpecular: return "specularColorTexture";
            case TextureSlot::kHeight: return "heightTexture";
            default: return texture.property;
        }
    }

    void write_property(const Property& property) {
        const std::string name(property.name);
        const Json::json_pointer coat("/extensions/KHR_materials_clearcoat/clearcoatNormalTexture");
        const ExtensionValue* known = find_extension_value(name);
        if (Json value = known != nullptr ? extension_json(property, *known) : Json();
            !value.is_null()) {
            file_.extend(item_, known->extension)[name] = std::move(value);
        } else if (name == "clearcoatNormalTexture.scale" && item_.contains(coat) &&
                   !property.numbers.empty()) {
            item_[coat]["scale"] = property.numbers[0];
        } else {
            item_["extras"].emplace(name, property_json<Json>(property));
        }
    }

    const kiln::Scene& scene_;
    std::size_t index_;
    Material material_;
    TextureWriter& textures_;
    GlbFile& file_;
    Json item_;
};

}  // namespace

std::vector<std::string> add_materials(const kiln::Scene& scene, const ImageSource& find_image,
                                       GlbFile& file) {
    TextureWriter textures(find_image, file);
    const std::size_t count = scene.material_count() + (has_parts_without_material(scene) ? 1 : 0);
    for (std::size_t index = 0; index < count; ++index) {
        file.add("materials", MaterialWriter(scene, index, textures, file).write());
    }
    return textures.warnings();
}

}  // namespace kiln::formats::glb
