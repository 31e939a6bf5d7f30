#include "kiln/skinning.h"

#include <algorithm>
#include <array>

#include "element_at.h"
#include "simd_geometry.h"

namespace kiln {
namespace {

Vec3 to_vec3(const Vec4& value) { return {value[0], value[1], value[2]}; }

Vec3 to_vec3(const std::array<std::int16_t, 3>& steps) {
    return {static_cast<float>(steps[0]), static_cast<float>(steps[1]),
            static_cast<float>(steps[2])};
}

/// Gives what `Stream::read` does, and is quicker for the types that most meshes have.
class StreamReader {
public:
    StreamReader(const Mesh& mesh, Attribute attribute) : stream_(mesh.find_stream(attribute)) {}

    Vec4 read(std::size_t vertex) const {
        if (stream_.bytes.empty()) {
            return {};
        }
        if (stream_.type == ElementType::kUnorm16 && stream_.components == 4) {
            return decode(element_at<std::uint64_t>(stream_.bytes.data(), vertex),
                          simd::splat(65535));
        }
        if (stream_.type == ElementType::kUnorm16 && stream_.components == 2) {
            const Vec4 value =
                decode(element_at<std::uint32_t>(stream_.bytes.data(), vertex), simd::splat(65535));
            return {value[0], value[1]};
        }
        if (stream_.type == ElementType::kUnorm10 && stream_.components == 4) {
            const std::uint64_t bits = element_at<std::uint32_t>(stream_.bytes.data(), vertex);
            const auto lane = [&](int index) {
                return (bits >> (10 * index) & 1023) << (16 * index);
            };
            constexpr Vec4 kFull{1023, 1023, 1023, 3};
            return decode(lane(0) | lane(1) | lane(2) | lane(3), simd::load(&kFull));
        }
        return stream_.read(vertex);
    }

private:
    /// Takes four integers of 16 bits.
    Vec4 decode(std::uint64_t elements, simd::Float4 full) const {
        return std::bit_cast<Vec4>(simd::load(&stream_.offset) +
                                   simd::load(&stream_.scale) *
                                       (simd::load_uint16(&elements) / full));
    }

    Stream stream_;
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

KILN_FLATTEN Error unpack_vertices(const Mesh& mesh, std::span<Vertex> vertices) {
    if (vertices.size() < mesh.vertex_count()) {
        return Error::kBufferTooSmall;
    }
    const StreamReader positions(mesh, Attribute::kPosition);
    const StreamReader normals(mesh, Attribute::kNormal);
    const StreamReader tangents(mesh, Attribute::kTangent);
    const StreamReader uvs(mesh, Attribute::kUv);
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
        if (share == 0) {
            continue;
        }
        for (const layout::VertexShift& shift : mesh.shifts(shape)) {
            Vertex& vertex = vertices[shift.vertex];
            vertex.position =
                vertex.position + to_vec3(shift.position) * (shape.position_step * share);
            vertex.normal = vertex.normal + to_vec3(shift.normal) * (layout::kNormalStep * share);
        }
    }
    return Error::kNone;
}

}  // namespace kiln
