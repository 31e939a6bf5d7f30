#include "drawing/models.h"

#include <functional>
#include <tuple>

#include "kiln/pose.h"

namespace demo {
namespace {

using kiln::Error;

constexpr std::size_t kMostIndexBytes = 16 << 20;

}  // namespace

Models::Models() : array_(make_vertex_array()) {
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, kMostIndexBytes);
    vertex_buffer_ = make_buffer(GL_ARRAY_BUFFER, sizeof vertices_);
    add_attribute(Materials::kPosition, 3, sizeof(kiln::Vertex), offsetof(kiln::Vertex, position));
    add_attribute(Materials::kNormal, 3, sizeof(kiln::Vertex), offsetof(kiln::Vertex, normal));
    // The tangent's fourth number is the bitangent's sign, which follows it.
    add_attribute(Materials::kTangent, 4, sizeof(kiln::Vertex), offsetof(kiln::Vertex, tangent));
    copy_buffer_ = make_buffer(GL_ARRAY_BUFFER, kMostCopies * sizeof(Mat4));
    for (GLuint column = 0; column < 4; ++column) {
        add_attribute(Materials::kCopyMatrix + column, 4, sizeof(Mat4),
                      column * sizeof(kiln::Vec4));
        glVertexAttribDivisor(Materials::kCopyMatrix + column, 1);
    }
}

void Models::pose(const kiln::Scene& scene, std::span<const Motion> motions) {
    const bool fits = kiln::saved_pose(scene, locals_) == Error::kNone &&
                      kiln::saved_channels(scene, channels_) == Error::kNone;
    scene_ = fits ? scene : kiln::Scene();
    for (const auto& [clip, seconds, weight] : motions) {
        // At worst a track is skipped, and the rest of the clip still plays.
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

void Models::draw(std::span<const Mat4> copies, const Textures& textures,
                  const Daylight& daylight) {
    copies = copies.first(std::min(copies.size(), kMostCopies));
    if (copies.empty()) {
        return;
    }
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, copy_buffer_);
    fill_buffer(GL_ARRAY_BUFFER, 0, copies);
    const Batch batch{copies.size(), textures, daylight};
    blending_.clear();
    for (const kiln::Instance& instance : scene_.instances()) {
        draw_parts(instance, false, batch);
        const kiln::Mesh mesh = scene_.mesh(instance.mesh);
        if (std::ranges::any_of(mesh.level(0).parts, [&](const auto& it) { return blends(it); })) {
            const Vec3 middle = (mesh.bounds().least + mesh.bounds().most) * 0.5F;
            const Vec3 place = transform_point(copies[0] * worlds_[instance.node], middle);
            blending_.add({&instance, length(place - daylight.eye())});
        }
    }
    std::ranges::sort(blending_, std::greater(), &Blending::distance);
    for (const Blending& it : blending_) {
        draw_parts(*it.instance, true, batch);
    }
    materials_.end();
}

bool Models::blends(const kiln::MeshPart& part) const {
    return scene_.material(part.material).alpha_mode == kiln::AlphaMode::kBlend;
}

void Models::draw_parts(const kiln::Instance& instance, bool those_that_blend, const Batch& batch) {
    const kiln::Mesh mesh = scene_.mesh(instance.mesh);
    const auto is_due = [&](const kiln::MeshPart& it) { return blends(it) == those_that_blend; };
    if (std::ranges::none_of(mesh.level(0).parts, is_due)) {
        return;
    }
    const std::span<const kiln::Vertex> vertices = deform(instance);
    if (vertices.empty() || !materials_.load_streams(mesh)) {
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    fill_buffer(GL_ARRAY_BUFFER, 0, vertices);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, 0, mesh.index_bytes());
    glFrontFace(mirrors(skinning_[0]) ? GL_CW : GL_CCW);
    for (const kiln::MeshPart& part : mesh.level(0).parts) {
        if (is_due(part)) {
            materials_.use(scene_, part.material, batch.textures, batch.daylight);
            glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(part.index_count),
                                    mesh.index_size() == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                    buffer_offset(part.first_index * mesh.index_size()),
                                    static_cast<GLsizei>(batch.copies));
        }
    }
}

Mat4 standing_at(Vec3 place, float turn, float scale) {
    return to_matrix(kiln::Transform{
        place, {0, std::sin(turn / 2), 0, std::cos(turn / 2)}, {scale, scale, scale}});
}

}  // namespace demo
