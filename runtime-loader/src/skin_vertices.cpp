// Skinning on the CPU: applies to each vertex the matrix that one of skins.h blends for it.
#include <algorithm>
#include <array>

#include "kiln/skinning.h"
#include "simd_geometry.h"
#include "skins.h"

namespace kiln {
namespace {

using namespace simd;

constexpr std::size_t kBatchSize = 32;

/// Returns `sign` over each vector's length. It is finite for a zero vector, which so stays zero.
Float4 inverse_length(const Vec3x4& it, Float4 sign) {
    return sign / sqrt(dot(it, it) + splat(1e-37F));
}

/// A vertex's twelve floats are read as three vectors.
static_assert(sizeof(Vertex) == 12 * sizeof(float));

Float4x4 load_across(const Vertex* four, std::size_t first) {
    return transpose(load(float_at(four, first)), load(float_at(four + 1, first)),
                     load(float_at(four + 2, first)), load(float_at(four + 3, first)));
}

void store_across(Vertex* four, std::size_t first, const Float4x4& rows) {
    for_each_lane([&](auto lane) { store(float_at(four + lane, first), rows[lane]); });
}

Vec3x4 column_of(const Float4x4* four, std::size_t index) {
    const auto [x, y, z, w] =
        transpose(four[0][index], four[1][index], four[2][index], four[3][index]);
    return {x, y, z};
}

/// Does what `transform_point`, `transform_normal` and `transform_direction` do.
void transform_four(const Float4x4* matrices, const Vertex* from, Vertex* to) {
    const Vec3x4 x = column_of(matrices, 0);
    const Vec3x4 y = column_of(matrices, 1);
    const Vec3x4 z = column_of(matrices, 2);
    const auto [position_x, position_y, position_z, normal_x] = load_across(from, 0);
    const auto [normal_y, normal_z, tangent_x, tangent_y] = load_across(from, 4);
    const auto [tangent_z, bitangent_sign, u, v] = load_across(from, 8);

    const Vec3x4 position =
        x * position_x + y * position_y + z * position_z + column_of(matrices, 3);

    const Vec3x4 across = cross(x, y);
    const Float4 mirroring = splat(-0.0F) & less(dot(across, z), splat(0));
    Vec3x4 normal = cross(z, x * normal_y - y * normal_x) + across * normal_z;
    const Float4 has_area = less(splat(0), dot(normal, normal));
    normal = normal * inverse_length(normal, splat(1) ^ mirroring);
    if (!all(has_area)) {
        normal = {select(has_area, normal.x, normal_x), select(has_area, normal.y, normal_y),
                  select(has_area, normal.z, normal_z)};
    }

    Vec3x4 tangent = x * tangent_x + y * tangent_y + z * tangent_z;
    tangent = tangent * inverse_length(tangent, splat(1));

    store_across(to, 0, transpose(position.x, position.y, position.z, normal.x));
    store_across(to, 4, transpose(normal.y, normal.z, tangent.x, tangent.y));
    store_across(to, 8, transpose(tangent.z, bitangent_sign ^ mirroring, u, v));
}

/// `matrices` has room for a multiple of four.
KILN_FLATTEN void transform_batch(const Float4x4* matrices, std::span<const Vertex> from,
                                  Vertex* to) {
    for (std::size_t first = 0; first < from.size(); first += 4) {
        transform_four(matrices + first, &from[first], to + first);
    }
}

template <class Skin>
KILN_FLATTEN void blend_batch(const Skin skin, std::size_t first, std::span<Float4x4> matrices) {
    for (std::size_t index = 0; index < matrices.size(); ++index) {
        matrices[index] = skin.matrix_of(first + index);
    }
}

template <class Skin>
void skin_exactly(const Skin& skin, std::span<const Vertex> from, std::span<Vertex> to) {
    std::array<Float4x4, kBatchSize> matrices{};
    for (std::size_t first = 0; first < from.size(); first += kBatchSize) {
        const std::size_t count = std::min(from.size() - first, kBatchSize);
        blend_batch(skin, first, std::span(matrices).first(count));
        const std::size_t whole = count / 4 * 4;
        transform_batch(matrices.data(), from.subspan(first, whole), &to[first]);
        if (whole < count) {
            std::array<Vertex, 4> rest;
            std::copy_n(&from[first + whole], count - whole, rest.begin());
            transform_batch(&matrices[whole], rest, rest.data());
            std::copy_n(rest.begin(), count - whole, &to[first + whole]);
        }
    }
}

template <class Skin>
KILN_FLATTEN void skin_fast(const Skin skin, std::span<const Vertex> from, Vertex* to) {
    for (std::size_t index = 0; index < from.size(); ++index) {
        const auto [x, y, z, origin] = skin.matrix_of(index);
        const Float4 first = load(float_at(&from[index], 0));
        const Float4 second = load(float_at(&from[index], 4));
        const Float4 third = load(float_at(&from[index], 8));
        const Float4 position =
            x * splat<0>(first) + y * splat<1>(first) + z * splat<2>(first) + origin;
        const Float4 normal = x * splat<3>(first) + y * splat<0>(second) + z * splat<1>(second);
        const Float4 tangent = x * splat<2>(second) + y * splat<3>(second) + z * splat<0>(third);
        // Each store overwrites the float that the one before it wrote too many.
        store(float_at(to + index, 0), position);
        store(float_at(to + index, 3), normal);
        store(float_at(to + index, 6), tangent);
        store(float_at(to + index, 8),
              shuffle<0, 2, 2, 3>(shuffle<2, 2, 1, 1>(tangent, third), third));
    }
}

}  // namespace

Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning,
                    std::span<const Vertex> unpacked, std::span<Vertex> skinned, Normals normals) {
    if (skinning.size() < std::max<std::size_t>(mesh.joints().size(), 1) ||
        std::min(unpacked.size(), skinned.size()) < mesh.vertex_count()) {
        return Error::kBufferTooSmall;
    }
    const std::span<const Vertex> from = unpacked.first(mesh.vertex_count());
    const auto skin_all = [&](const auto& skin) {
        if (normals == Normals::kFast) {
            skin_fast(skin, from, skinned.data());
        } else {
            skin_exactly(skin, from, skinned);
        }
    };
    if (!mesh.skinned()) {
        skin_all(RigidSkin{load_matrix(skinning[0])});
    } else if (LinearSkin<std::uint8_t>::can_read(mesh)) {
        skin_all(LinearSkin<std::uint8_t>(mesh, skinning));
    } else if (LinearSkin<std::uint16_t>::can_read(mesh)) {
        skin_all(LinearSkin<std::uint16_t>(mesh, skinning));
    } else {
        skin_all(AnySkin(mesh, skinning));
    }
    return Error::kNone;
}

Error skin_vertices(const Mesh& mesh, std::span<const Mat4> skinning, std::span<Vertex> vertices) {
    return skin_vertices(mesh, skinning, vertices, vertices);
}

}  // namespace kiln
