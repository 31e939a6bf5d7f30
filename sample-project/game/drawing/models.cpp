#include "drawing/models.h"

#include <tuple>

#include "kiln/pose.h"
#include "kiln_assets.h"

namespace demo {
namespace {

using kiln::Error;

constexpr std::size_t kMostIndexBytes = 4 << 20;

constexpr const char* kModelVertexShader = R"(
layout(location = 0) in vec3 corner_position;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec2 corner_uv;
layout(location = 3) in mat4 copy;
uniform mat4 matrix;
out vec3 position, normal;
out vec2 uv;

void main() {
    position = (copy * vec4(corner_position, 1)).xyz;
    normal = mat3(copy) * corner_normal;
    uv = corner_uv;
    gl_Position = matrix * vec4(position, 1);
})";

constexpr const char* kModelFragmentShader = R"(
uniform sampler2D image;
uniform vec4 color;
in vec3 position, normal;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(lit((texture(image, uv) * color).rgb, position, normalize(normal)), 1);
})";

}  // namespace

Models::Models(const Textures& textures)
    : textures_(textures),
      shadow_program_(make_program({kModelVertexShader}, {kNoColor})),
      program_(make_program({kModelVertexShader}, {Daylight::kShader, kModelFragmentShader})),
      array_(make_vertex_array()) {
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, kMostIndexBytes);
    vertex_buffer_ = make_buffer(GL_ARRAY_BUFFER, sizeof vertices_);
    add_attribute(0, 3, sizeof(kiln::Vertex), offsetof(kiln::Vertex, position));
    add_attribute(1, 3, sizeof(kiln::Vertex), offsetof(kiln::Vertex, normal));
    add_attribute(2, 2, sizeof(kiln::Vertex), offsetof(kiln::Vertex, uv));
    copy_buffer_ = make_buffer(GL_ARRAY_BUFFER, kMostCopies * sizeof(Mat4));
    for (GLuint column = 0; column < 4; ++column) {
        add_attribute(3 + column, 4, sizeof(Mat4), column * sizeof(kiln::Vec4));
        glVertexAttribDivisor(3 + column, 1);
    }
}

void Models::pose(const kiln::Scene& scene, std::span<const Motion> motions) {
    const bool fits = kiln::saved_pose(scene, locals_) == Error::kNone &&
                      kiln::saved_channels(scene, channels_) == Error::kNone;
    scene_ = fits ? scene : kiln::Scene();
    for (const auto& [clip, seconds, weight] : motions) {
        // At worst a track is passed over, and the rest of the clip still plays.
        const float time = clip.duration() > 0 ? std::fmod(seconds, clip.duration()) : 0;
        std::ignore = kiln::apply_clip(scene_, clip, time, locals_, weight);
        std::ignore = kiln::apply_channels(scene_, clip, time, channels_, weight);
    }
    std::ignore = kiln::world_matrices(scene_, locals_, worlds_);
}

std::span<const kiln::Vertex> Models::deform(const kiln::Instance& instance) {
    const kiln::Mesh mesh = scene_.mesh(instance.mesh);
    const bool is_done =
        !scene_.node(instance.node).is_hidden && mesh.index_bytes().size() <= kMostIndexBytes &&
        kiln::skinning_matrices(scene_, instance, worlds_, skinning_) == Error::kNone &&
        kiln::unpack_vertices(mesh, vertices_) == Error::kNone &&
        kiln::apply_shapes(mesh, channels_, vertices_) == Error::kNone &&
        kiln::skin_vertices(mesh, skinning_, vertices_) == Error::kNone;
    return std::span(vertices_).first(is_done ? mesh.vertex_count() : 0);
}

kiln::Bounds Models::bounds() {
    kiln::Bounds all;
    for (const kiln::Instance& instance : scene_.instances()) {
        for (const kiln::Vertex& vertex : deform(instance)) {
            all.add(vertex.position);
        }
    }
    return all;
}

void Models::draw(std::span<const Mat4> copies, const Daylight& daylight) {
    copies = copies.first(std::min(copies.size(), kMostCopies));
    daylight.use(daylight.pass() == Pass::kShadows ? shadow_program_ : program_);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, copy_buffer_);
    fill_buffer(GL_ARRAY_BUFFER, 0, copies);
    for (const kiln::Instance& instance : scene_.instances()) {
        if (const std::span<const kiln::Vertex> vertices = deform(instance); !vertices.empty()) {
            glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
            fill_buffer(GL_ARRAY_BUFFER, 0, vertices);
            draw_mesh(scene_.mesh(instance.mesh), copies.size(), daylight.pass());
        }
    }
}

void Models::draw_mesh(const kiln::Mesh& mesh, std::size_t copies, Pass pass) {
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, 0, mesh.index_bytes());
    for (const kiln::MeshPart& part : mesh.level(0).parts) {
        if (pass == Pass::kColors) {
            const auto texture = scene_.find_texture(part.material, kiln::TextureSlot::kBaseColor);
            bind_texture(0, textures_[texture ? *texture : assets::texture::kUiWhite]);
            set_uniform(program_, "color", scene_.material(part.material).base_color);
        }
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(part.index_count),
                                mesh.index_size() == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                buffer_offset(part.first_index * mesh.index_size()),
                                static_cast<GLsizei>(copies));
    }
}

Mat4 standing_at(Vec3 place, float turn, float scale) {
    return to_matrix(kiln::Transform{
        place, {0, std::sin(turn / 2), 0, std::cos(turn / 2)}, {scale, scale, scale}});
}

}  // namespace demo
