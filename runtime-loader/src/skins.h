// A skin blends the matrices of a vertex's bones into one, which its `matrix_of` returns.
#pragma once

#include <algorithm>
#include <array>

#include "element_at.h"
#include "kiln/mesh.h"
#include "simd_geometry.h"

namespace kiln {

inline void add_share(Mat4& sum, const Mat4& matrix, float share) {
    for (std::size_t at = 0; at < sum.values.size(); ++at) {
        sum.values[at] += matrix.values[at] * share;
    }
}

/// Blends as in Kavan and others, "Geometric Skinning with Approximate Dual Quaternion Blending"
/// (2008). Scale is blended separately.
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
    Quat dual_{0, 0, 0, 0};  ///< Twice the dual part as the paper defines it.
    Vec3 scale_;
};

/// Blends streams of any type, linearly or by dual quaternions. It is the slow path.
class AnySkin {
public:
    AnySkin(const Mesh& mesh, std::span<const Mat4> skinning)
        : joints_{mesh.find_stream(Attribute::kJoints, 0), mesh.find_stream(Attribute::kJoints, 1)},
          weights_{mesh.find_stream(Attribute::kWeights, 0),
                   mesh.find_stream(Attribute::kWeights, 1)},
          dual_shares_(mesh.find_stream(Attribute::kDualShare)),
          skinning_(skinning) {}

    simd::Float4x4 matrix_of(std::size_t vertex) const {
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
        return simd::load_matrix(sum);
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

inline bool is_plain(const Stream& stream, ElementType type) {
    return stream.type == type && stream.components == 4 && stream.offset == Vec4{} &&
           stream.scale == Vec4{1, 1, 1, 1};
}

/// Four bones of each vertex, the heaviest first. The pointers are null if the mesh lacks the set.
struct Influences {
    const std::byte* joints;
    const std::byte* weights;

    bool has_weight(std::size_t vertex, std::size_t lane) const {
        return element_at<std::uint16_t>(weights, vertex * 4 + lane) != 0;
    }

    simd::Float4 weights_of(std::size_t vertex) const {
        return simd::load_uint16(weights + vertex * 4 * sizeof(std::uint16_t)) *
               simd::splat(1.0F / kFullWeight);
    }
};

inline Influences influences_of(const Mesh& mesh, std::size_t set) {
    return {mesh.find_stream(Attribute::kJoints, set).bytes.data(),
            mesh.find_stream(Attribute::kWeights, set).bytes.data()};
}

/// Blends linearly, straight from streams as Kiln writes them.
template <class JointIndex>
class LinearSkin {
public:
    LinearSkin(const Mesh& mesh, std::span<const Mat4> skinning)
        : first_(influences_of(mesh, 0)),
          second_(influences_of(mesh, 1)),
          skinning_(skinning.data()) {}

    static bool can_read(const Mesh& mesh) {
        constexpr ElementType kJointType =
            sizeof(JointIndex) == 1 ? ElementType::kUint8 : ElementType::kUint16;
        const auto has_set = [&](std::size_t set) {
            return is_plain(mesh.find_stream(Attribute::kJoints, set), kJointType) &&
                   is_plain(mesh.find_stream(Attribute::kWeights, set), ElementType::kUnorm16);
        };
        return has_set(0) &&
               (has_set(1) || mesh.find_stream(Attribute::kWeights, 1).bytes.empty()) &&
               mesh.find_stream(Attribute::kDualShare).bytes.empty();
    }

    simd::Float4x4 matrix_of(std::size_t vertex) const {
        if (!first_.has_weight(vertex, 1)) {
            return simd::load_matrix(bone<0>(first_, vertex));
        }
        const simd::Float4 weights = first_.weights_of(vertex);
        simd::Float4x4 sum = share<0>(first_, vertex, weights);
        sum = sum + share<1>(first_, vertex, weights);
        if (first_.has_weight(vertex, 2)) {
            sum = sum + share<2>(first_, vertex, weights) + share<3>(first_, vertex, weights);
            if (second_.weights != nullptr && second_.has_weight(vertex, 0)) {
                const simd::Float4 further = second_.weights_of(vertex);
                simd::for_each_lane(
                    [&](auto lane) { sum = sum + share<lane>(second_, vertex, further); });
            }
        }
        return sum;
    }

private:
    /// `Scene::open` has checked the index of every bone.
    template <int Lane>
    const Mat4& bone(const Influences& influences, std::size_t vertex) const {
        return skinning_[element_at<JointIndex>(influences.joints, vertex * 4 + Lane)];
    }

    template <int Lane>
    simd::Float4x4 share(const Influences& influences, std::size_t vertex,
                         simd::Float4 weights) const {
        return simd::load_matrix(bone<Lane>(influences, vertex)) * simd::splat<Lane>(weights);
    }

    Influences first_;
    Influences second_;
    const Mat4* skinning_;
};

/// Gives every vertex the same matrix.
struct RigidSkin {
    simd::Float4x4 matrix;

    simd::Float4x4 matrix_of(std::size_t /*vertex*/) const { return matrix; }
};

}  // namespace kiln
