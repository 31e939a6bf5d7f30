#include "drawing/materials.h"

#include <cstdio>

#include "drawing/material_shader.h"

namespace demo {
namespace {

using kiln::AlphaMode;
using kiln::Attribute;
using kiln::TextureSlot;

constexpr std::size_t kMostStreamBytes = 32 << 20;
constexpr GLuint kColorLocation = 7;
constexpr GLuint kFirstUvLocation = 8;

/// The slots are in the shader's order, and each uses the texture unit of its index.
constexpr std::array kSlots{TextureSlot::kBaseColor, TextureSlot::kNormal,
                            TextureSlot::kEmissive,  TextureSlot::kRoughness,
                            TextureSlot::kMetallic,  TextureSlot::kOcclusion,
                            TextureSlot::kOpacity};

bool is_for_materials(const kiln::Stream& stream) {
    return stream.attribute == Attribute::kUv || stream.attribute == Attribute::kColor;
}

/// Returns whether a pass needs a slot's texture. Shadows need only the opacity, and a blended
/// material casts one as if it were a cutout.
bool is_needed(TextureSlot slot, const kiln::Material& material, Pass pass) {
    if (slot == TextureSlot::kOpacity) {
        return material.alpha_mode != AlphaMode::kOpaque;
    }
    return pass == Pass::kColors && (slot == TextureSlot::kBaseColor || !material.is_unlit);
}

unsigned features_of(const kiln::Material& material, Pass pass) {
    const unsigned light = material.is_unlit || pass == Pass::kShadows ? kIsUnlit : 0;
    if (material.alpha_mode == AlphaMode::kOpaque) {
        return light;
    }
    return light |
           (material.alpha_mode == AlphaMode::kBlend && pass == Pass::kColors ? kBlends : kCutsOut);
}

void set_sampler(GLuint object, const kiln::Sampler& sampler) {
    // These follow the order of the loader's enumerations.
    constexpr std::array kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr std::array kFilters{
        std::array{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
        std::array{GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST}};
    const auto pick = [](const auto& choices, auto value) {
        return choices[static_cast<std::size_t>(value) % choices.size()];
    };
    glSamplerParameteri(object, GL_TEXTURE_WRAP_S, pick(kWraps, sampler.wrap_u));
    glSamplerParameteri(object, GL_TEXTURE_WRAP_T, pick(kWraps, sampler.wrap_v));
    glSamplerParameteri(object, GL_TEXTURE_MAG_FILTER, pick(kFilters, sampler.mag_filter).back());
    glSamplerParameteri(object, GL_TEXTURE_MIN_FILTER,
                        pick(pick(kFilters, sampler.min_filter), sampler.mip_filter));
}

/// Returns the columns of the matrix that takes a packed UV to its place in the texture.
std::array<Vec2, 3> uv_matrix(const kiln::MaterialTexture& map, const kiln::Stream& uvs) {
    const Vec2 least{uvs.offset[0], uvs.offset[1]};
    const Vec2 origin = map.place(least);
    return {map.place(least + Vec2{uvs.scale[0], 0}) - origin,
            map.place(least + Vec2{0, uvs.scale[1]}) - origin, origin};
}

GLenum element_type(kiln::ElementType type) {
    switch (type) {
        case kiln::ElementType::kFloat32: return GL_FLOAT;
        case kiln::ElementType::kUnorm16: return GL_UNSIGNED_SHORT;
        default: return GL_UNSIGNED_BYTE;
    }
}

void set_factors(GLuint program, const kiln::Material& material) {
    set_uniform(program, "base_color", material.base_color);
    set_uniform(program, "emissive", material.emissive * material.emissive_strength);
    set_uniform(program, "metallic", material.metallic);
    set_uniform(program, "roughness", material.roughness);
    set_uniform(program, "alpha_cutoff", material.alpha_cutoff);
    set_uniform(program, "normal_scale", material.normal_scale);
    set_uniform(program, "occlusion_strength", material.occlusion_strength);
}

}  // namespace

Materials::Materials() : stream_buffer_(make_buffer(GL_ARRAY_BUFFER, kMostStreamBytes)) {
    glGenSamplers(kSlotCount, samplers_.data());
    // Other programs are made as they are needed. This one shows now whether the driver takes them.
    program_with(0);
}

bool Materials::load_streams(const kiln::Mesh& mesh) {
    mesh_ = mesh;
    glBindBuffer(GL_ARRAY_BUFFER, stream_buffer_);
    std::size_t offset = 0;
    for (std::size_t index = 0; index < mesh.stream_count(); ++index) {
        if (const kiln::Stream stream = mesh.stream(index); is_for_materials(stream)) {
            if (offset + stream.bytes.size() > kMostStreamBytes) {
                return false;
            }
            fill_buffer(GL_ARRAY_BUFFER, offset, stream.bytes);
            offset += stream.bytes.size();
        }
    }
    return true;
}

void Materials::use(const kiln::Scene& scene, std::size_t index, const Textures& textures,
                    const Daylight& daylight) {
    const kiln::Material material = scene.material(index);
    unsigned features = features_of(material, daylight.pass());
    Maps maps;
    for (std::size_t at = 0; at < material.texture_count; ++at) {
        const kiln::MaterialTexture map = scene.material_texture(index, at);
        const std::size_t slot = std::ranges::find(kSlots, map.slot) - kSlots.begin();
        if (slot < kSlotCount && is_needed(map.slot, material, daylight.pass())) {
            maps[slot] = map;
            features |= 1U << slot;
        }
    }
    const kiln::Stream colors = attach(kColorLocation, Attribute::kColor, 0);
    features |= colors.bytes.empty() ? 0 : kHasVertexColors;

    const GLuint program = program_with(features);
    daylight.use(program);
    set_factors(program, material);
    set_uniform(program, "color_scale", colors.scale);
    set_uniform(program, "color_offset", colors.offset);
    use_maps(program, maps, textures);

    const bool blends = (features & kBlends) != 0;
    set_enabled(GL_CULL_FACE, !material.is_two_sided);
    set_enabled(GL_BLEND, blends);
    glDepthMask(blends ? GL_FALSE : GL_TRUE);
}

void Materials::end() const {
    for (GLuint unit = 0; unit < samplers_.size(); ++unit) {
        glBindSampler(unit, 0);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

GLuint Materials::program_with(unsigned features) {
    if (const Variant* found = std::ranges::find(variants_, features, &Variant::features);
        found != variants_.end()) {
        return found->program;
    }
    if (variants_.full()) {
        return variants_[0].program;
    }
    std::array<char, 40> constant{};
    std::snprintf(constant.data(), constant.size(), "const int features = %u;\n", features);
    const GLuint program = make_program(
        {kMaterialVertexShader}, {constant.data(), Daylight::kShader, kMaterialFragmentShader});
    constexpr std::array<GLint, kSlotCount> kUnits{0, 1, 2, 3, 4, 5, 6};
    glUniform1iv(glGetUniformLocation(program, "images"), kSlotCount, kUnits.data());
    variants_.add({features, program});
    return program;
}

void Materials::use_maps(GLuint program, const Maps& maps, const Textures& textures) const {
    std::array<std::array<Vec2, 3>, kSlotCount> matrices{};
    std::array<std::array<GLint, 2>, kSlotCount> reads{};
    for (GLuint slot = 0; slot < kSlotCount; ++slot) {
        const kiln::MaterialTexture& map = maps[slot];
        if (map.frames.empty()) {
            glDisableVertexAttribArray(kFirstUvLocation + slot);
            continue;
        }
        matrices[slot] =
            uv_matrix(map, attach(kFirstUvLocation + slot, Attribute::kUv, map.mapping.set));
        reads[slot] = {static_cast<GLint>(map.channel), map.is_inverted ? 1 : 0};
        bind_texture(slot, textures[map.id]);
        set_sampler(samplers_[slot], map.sampler);
        glBindSampler(slot, samplers_[slot]);
    }
    glUniformMatrix3x2fv(glGetUniformLocation(program, "uv_matrices"), kSlotCount, GL_FALSE,
                         &matrices[0][0].x);
    glUniform2iv(glGetUniformLocation(program, "reads"), kSlotCount, reads[0].data());
}

/// Points an attribute at a stream of the mesh, and returns that stream, which may be empty.
kiln::Stream Materials::attach(GLuint location, Attribute attribute, std::size_t set) const {
    std::size_t offset = 0;
    for (std::size_t index = 0; index < mesh_.stream_count(); ++index) {
        const kiln::Stream stream = mesh_.stream(index);
        if (stream.attribute == attribute && stream.set == set) {
            glBindBuffer(GL_ARRAY_BUFFER, stream_buffer_);
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, stream.components, element_type(stream.type), GL_TRUE,
                                  static_cast<GLsizei>(stream.stride()), buffer_offset(offset));
            return stream;
        }
        offset += is_for_materials(stream) ? stream.bytes.size() : 0;
    }
    glDisableVertexAttribArray(location);
    return {};
}

}  // namespace demo
