#include "kiln/skinning.h"

#include <algorithm>
#include <array>

namespace kiln {
namespace {

Vec3 to_vec3(const Vec4& value) { return {value[0], value[1], value[2]}; }

Vec3 to_vec3(const std::array<std::int16_t, 3>& steps) {
    return {static_cast<float>(steps[0]), static_cast<float>(steps[1]),
            static_cast<float>(steps[2])};
}

void add_share(Mat4& sum, const Mat4& matrix, float share) {
    for (std::size_t at = 0; at < sum.values.size(); ++at) {
        sum.values[at] += matrix.values[at] * share;
    }
}

/// Kavan and others, "Geometric Skinning with Approximate Dual Quaternion Blending" (2008). Scale
/// is blended apart.
class DualBlend {
public:
    void add(const Mat4& matrix, float weight) {
        const auto [shift, turn, scale] = decompose(matrix);
        first_ = dot(real_, real_) == 0 ? turn : first_;
        const Quat real = turn * (dot(turn, first_) < 0 ? -weight : weight);
        real_ = real_ + real;
        dual_ = dual_ + Quat{shift.x, shift.y, shift.z, 0} * real;
        scale_ = scale_ + scale * weight;
    }

    Mat4 matrix() const {
        const Quat shift = dual_ * conjugate(real_) * (1 / std::max(dot(real_, real_), 1e-30F));
        return to_matrix({{shift.x, shift.y, shift.z}, normalized(real_), scale_});
    }

private:
    Quat first_;
    Quat real_{0, 0, 0, 0};
    Quat dual_{0, 0, 0, 0};  ///< Twice the usual one.
    Vec3 scale_;
};

class Skin {
public:
    Skin(const Mesh& mesh, std::span<const Mat4> skinning)
        : joints_{mesh.find_stream(Attribute::kJoints, 0), mesh.find_stream(Attribute::kJoints, 1)},
          weights_{mesh.find_stream(Attribute::kWeights, 0),
                   mesh.find_stream(Attribute::kWeights, 1)},
          dual_shares_(mesh.find_stream(Attribute::kDualShare)),
          skinning_(skinning) {}

    Mat4 matrix_of(std::size_t vertex) const {
        const float dual_share = dual_shares_.read(vertex)[0];
        Mat4 sum{{}};
        DualBlend dual;
        for (std::size_t set = 0; set < joints_.size(); ++set) {
            const Vec4 joints = joints_[set].read(vertex);
            const Vec4 weights = weights_[set].read(vertex);
            for (std::size_t at = 0; at < weights.size() && weights[at] > 0; ++at) {
                const Mat4& matrix = matrix_at(joints[at]);
                add_share(sum, matrix, weights[at] * (1 - dual_share));
                if (dual_share > 0) {
                    dual.add(matrix, weights[at]);
                }
            }
        }
        if (dual_share > 0) {
            add_share(sum, dual.matrix(), dual_share);
        }
        return sum;
    }

private:
    const Mat4& matrix_at(float joint) const {
        const bool is_there = joint >= 0 && joint < static_cast<float>(skinning_.size());
        return skinning_[is_there ? static_cast<std::size_t>(joint) : 0];
    }

    std::array<Stream, 2> joints_;
    std::array<Stream, 2> weights_;
    Stream dual_shares_;
    std::span<const Mat4> skinning_;
};

}  // namespace

Error skinning_matrices(const Scene& scene, const Instance& instance, std::span<const Mat4> worlds,
                        std::span<Mat4> skinning) {
    const std::span<const Joint> joints = scene.mesh(instance.mesh).joints();
    if (worlds.size() < scene.node_count() || instance.node >= worlds.size() ||
        skinning.size() < std::max<std::size_t>(joints.size(), 1)) {
        return Error::kBufferTooSmall;
    }
    skinning[0] = worlds[instance.node];
    const Mat4 moved =
        instance.follows_node != 0 ? worlds[instance.node] * inverse(instance.bind_world) : Mat4();
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const Joint& joint = joints[index];
        const Mat4 posed =
            joint.node == kNoIndex ? joint.inverse_bind : worlds[joint.node] * joint.inverse_bind;
        skinning[index] = instance.follows_node != 0 ? moved * posed : posed;
    }
    return Error::kNone;
}

Error unpack_vertices(const Mesh& mesh, std::span<Vertex> vertices) {
    if (vertices.size() < mesh.vertex_count()) {
        return Error::kBufferTooSmall;
    }
    const Stream positions = mesh.find_stream(Attribute::kPosition);
    const Stream normals = mesh.find_stream(Attribute::kNormal);
    const Stream tangents = mesh.find_stream(Attribute::kTangent);
    const Stream uvs = mesh.find_stream(Attribute::kUv);
    for (std::size_t index = 0; index < mesh.vertex_count(); ++index) {
        const Vec4 tangent = tangents.read(index);
        const Vec4 uv = uvs.read(index);
        vertices[index] = {to_vec3(positions.read(index)),
                           normalized(to_vec3(normals.read(index))),
                           normalized(to_vec3(tangent)),
                           tangent[3] < 0 ? -1.0F : 1.0F,
                           {uv[0], uv[1]}};
    }
    return Error::kNone;
}

float share_of(const layout::ShapeRecord& shape, float value) {
    const bool is_rising =
        shape.below != shape.peak && (value < shape.peak || shape.above == shape.peak);
    const float gone_at = is_rising ? shape.below : shape.above;
    const bool has_part = value >= shape.least && value <= shape.most && gone_at != shape.peak;
    return has_part ? (value - gone_at) / (shape.peak - gone_at) : 0;
}

Error apply_shapes(const Mesh& mesh, std::span<const float> channels, std::span<Vertex> vertices) {
    const std::span<const layout::ShapeRecord> shapes = mesh.shapes();
    const auto has_value = [&](const layout::ShapeRecord& it) {
        return it.channel < channels.size();
    };
    if (vertices.size() < mesh.vertex_count() ||
        !std::all_of(shapes.begin(), shapes.end(), has_value)) {
        return Error::kBufferTooSmall;
    }
    for (const layout::ShapeRecord& shape : shapes) {
        const float share = share_of(shape, channels[shape.channel]);
        for (const layout::VertexShift& shift :
             mesh.shifts(shape).first(share != 0 ? shape.shifts.count : 0)) {
            Vertex& vertex = vertices[shift.vertex];
            vertex.position =
                vertex.position + to_vec3(shift.position) * (shape.position_step * share);
            vertex.normal = vertex.normal + to_vec3(shift.normal) * (layout::kNormalStep * share);
        }
    }
    return Error::kNone;
}

Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning, std::span<Vertex> vertices) {
    if (skinning.size() < std::max<std::size_t>(mesh.joints().size(), 1) ||
        vertices.size() < mesh.vertex_count()) {
        return Error::kBufferTooSmall;
    }
    const Skin skin(mesh, skinning);
    for (std::size_t index = 0; index < mesh.vertex_count(); ++index) {
        const Mat4 matrix = mesh.skinned() ? skin.matrix_of(index) : skinning[0];
        Vertex& vertex = vertices[index];
        vertex.position = transform_point(matrix, vertex.position);
        vertex.normal = transform_normal(matrix, vertex.normal);
        vertex.tangent = normalized(transform_direction(matrix, vertex.tangent));
        vertex.bitangent_sign *= mirrors(matrix) ? -1.0F : 1.0F;
    }
    return Error::kNone;
}

}  // namespace kiln
