#include "formats/glb/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/scene/packed_pose.h"

namespace kiln::formats::glb {
namespace {

Vec3 unit_or(Vec3 direction, Vec3 otherwise) {
    return length(direction) > 0 ? normalized(direction) : otherwise;
}

bool has_stream(const Mesh& mesh, Attribute attribute, std::size_t set = 0) {
    return !mesh.find_stream(attribute, set).bytes.empty();
}

/// glTF wants each set that a material reads, even if the mesh lacks it.
std::size_t count_uv_sets(const kiln::Scene& scene, const Mesh& mesh) {
    constexpr std::size_t kMostUvSets = 256;
    std::size_t count = 0;
    while (has_stream(mesh, Attribute::kUv, count)) {
        ++count;
    }
    for (const MeshPart& part : mesh.level(0).parts) {
        for (std::size_t at = 0; at < scene.material(part.material).texture_count; ++at) {
            const std::size_t set = scene.material_texture(part.material, at).mapping.set;
            count = std::max(count, std::min(set + 1, kMostUvSets));
        }
    }
    return count;
}

class VertexWriter {
public:
    VertexWriter(const Mesh& mesh, GlbFile& file)
        : mesh_(mesh), file_(file), plain_(plain_vertices(mesh)) {}

    Json add_attributes(std::size_t uv_sets) {
        Json all{
            {"POSITION", add([&](std::size_t it) { return plain_[it].position; })},
            {"NORMAL", add([&](std::size_t it) { return unit_or(plain_[it].normal, {0, 1, 0}); })}};
        if (has_stream(mesh_, Attribute::kTangent)) {
            all["TANGENT"] = add([&](std::size_t it) {
                const Vec3 unit = unit_or(plain_[it].tangent, {1, 0, 0});
                return Vec4{unit.x, unit.y, unit.z, plain_[it].bitangent_sign < 0 ? -1.0F : 1.0F};
            });
        }
        for (std::size_t set = 0; set < uv_sets; ++set) {
            all[fmt::format("TEXCOORD_{}", set)] = add_uvs(mesh_.find_stream(Attribute::kUv, set));
        }
        for (std::size_t set = 0; has_stream(mesh_, Attribute::kColor, set); ++set) {
            all[fmt::format("COLOR_{}", set)] =
                add_colors(mesh_.find_stream(Attribute::kColor, set));
        }
        for (std::size_t set = 0; has_stream(mesh_, Attribute::kJoints, set); ++set) {
            const Stream weights = mesh_.find_stream(Attribute::kWeights, set);
            all[fmt::format("WEIGHTS_{}", set)] =
                add([&](std::size_t it) { return weights.read(it); });
            all[fmt::format("JOINTS_{}", set)] =
                add_joints(mesh_.find_stream(Attribute::kJoints, set), weights);
        }
        return all;
    }

    Json add_target(const std::vector<Vertex>& shaped) {
        const auto add_change = [&](Vec3 Vertex::* member) {
            return add([&](std::size_t it) { return shaped[it].*member - plain_[it].*member; });
        };
        return {{"POSITION", add_change(&Vertex::position)},
                {"NORMAL", add_change(&Vertex::normal)}};
    }

private:
    template <class Read>
    std::size_t add(const Read& read) {
        std::vector<decltype(read(0))> values(plain_.size());
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
            values[vertex] = read(vertex);
        }
        return file_.add_floats(values, Target::kVertices);
    }

    std::size_t add_uvs(const Stream& stream) {
        return add([&](std::size_t it) {
            const Vec4 uv = stream.read(it);
            return Vec2{uv[0], uv[1]};
        });
    }

    std::size_t add_colors(const Stream& stream) {
        return add([&](std::size_t it) {
            Vec4 color = stream.read(it);
            for (float& channel : color) {
                channel = std::clamp(channel, 0.0F, 1.0F);
            }
            return color;
        });
    }

    /// Adds the bones' indices, with 0 for a bone that has no weight.
    std::size_t add_joints(const Stream& joints, const Stream& weights) {
        std::vector<std::array<std::uint16_t, 4>> values(plain_.size());
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
            std::ranges::transform(joints.read(vertex), weights.read(vertex),
                                   values[vertex].begin(), [](float joint, float weight) {
                                       return static_cast<std::uint16_t>(weight > 0 ? joint : 0);
                                   });
        }
        return file_.add_joints(values);
    }

    const Mesh& mesh_;
    GlbFile& file_;
    std::vector<Vertex> plain_;
};

}  // namespace

std::vector<std::uint32_t> channels_of(const Mesh& mesh) {
    std::set<std::uint32_t> channels;
    for (const layout::ShapeRecord& shape : mesh.shapes()) {
        channels.insert(shape.channel);
    }
    return {channels.begin(), channels.end()};
}

std::size_t add_mesh(const kiln::Scene& scene, const Mesh& mesh, GlbFile& file) {
    VertexWriter vertices(mesh, file);
    Json shared{{"attributes", vertices.add_attributes(count_uv_sets(scene, mesh))}};
    Json item = Json::object();
    for (const std::uint32_t channel : channels_of(mesh)) {
        std::vector<float> values(scene.channel_count());
        values[channel] = 1;
        shared["targets"].push_back(vertices.add_target(shaped_vertices(mesh, values)));
        item["weights"].push_back(scene.channel(channel).saved);
        item["extras"]["targetNames"].push_back(scene.channel(channel).name);
    }
    for (const MeshPart& part : mesh.level(0).parts) {
        std::vector<std::uint32_t> indices(part.index_count);
        for (std::size_t at = 0; at < indices.size(); ++at) {
            indices[at] = mesh.index(part.first_index + at);
        }
        Json& primitive = item["primitives"].emplace_back(shared);
        primitive["indices"] = file.add_indices(indices);
        primitive["material"] = std::min<std::size_t>(part.material, scene.material_count());
    }
    return file.add("meshes", std::move(item));
}

}  // namespace kiln::formats::glb
