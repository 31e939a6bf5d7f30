#include "scene_check.h"

#include <algorithm>

#include "kiln/layout/bounds.h"

namespace kiln {
namespace {

class SceneCheck {
public:
    SceneCheck(const Scene& scene, Bytes entry, const layout::SceneHeader& header)
        : scene_(scene), entry_(entry), header_(header) {}

    bool is_valid() const {
        return nodes_are_valid() && meshes_are_valid() && materials_are_valid() &&
               shadings_are_valid() && attachments_are_valid();
    }

private:
    template <class Record, class Test>
    bool each(layout::Array<Record> array, const Test& test) const {
        const std::span<const Record> records = view(entry_, array);
        return all_fit(entry_, array) && std::all_of(records.begin(), records.end(), test);
    }

    bool is_node(std::uint32_t index) const { return index < scene_.node_count(); }
    static bool is_none_or_below(std::uint32_t index, std::size_t end) {
        return index == kNoIndex || index < end;
    }

    bool properties_are_valid(layout::Array<layout::PropertyRecord> properties) const {
        return each(properties, [&](const layout::PropertyRecord& it) {
            return all_fit(entry_, it.name, it.text) && it.number_count <= it.numbers.size();
        });
    }

    bool nodes_are_valid() const {
        const auto node_is_valid = [&](const layout::NodeRecord& it) {
            const auto index = static_cast<std::size_t>(&it - scene_.node_records().data());
            return is_none_or_below(it.parent, index) && is_none_or_below(it.scale_source, index) &&
                   all_fit(entry_, it.name) && properties_are_valid(it.properties);
        };
        const auto is_a_node = [&](std::uint32_t index) { return is_node(index); };
        const auto channel_is_valid = [&](const layout::ChannelRecord& it) {
            return is_node(it.node) && all_fit(entry_, it.name);
        };
        const std::size_t bound = header_.bind_worlds.count;
        return each(header_.nodes, node_is_valid) && each(header_.by_path, is_a_node) &&
               each(header_.by_short_name, is_a_node) && each(header_.channels, channel_is_valid) &&
               all_fit(entry_, header_.bind_worlds) && (bound == 0 || bound == scene_.node_count());
    }

    bool meshes_are_valid() const {
        const Mesh::Limits limits{scene_.node_count(), scene_.material_count(),
                                  scene_.channel_count()};
        const auto collision_is_valid = [&](const layout::CollisionRecord& it) {
            return all_fit(entry_, it.points, it.triangles, it.tree) &&
                   CollisionMesh{view(entry_, it.points), view(entry_, it.triangles),
                                 view(entry_, it.tree)}
                       .is_valid();
        };
        return each(header_.meshes,
                    [&](const auto& it) { return Mesh(entry_, it).is_valid(limits); }) &&
               each(header_.collision_meshes, collision_is_valid);
    }

    bool materials_are_valid() const {
        const auto use_fits = [&](const layout::TextureUse& it) {
            return all_fit(entry_, it.name, it.frames);
        };
        return each(header_.materials,
                    [&](const auto& it) {
                        return all_fit(entry_, it.name) && each(it.textures, use_fits);
                    }) &&
               each(header_.takes, [&](const auto& it) { return all_fit(entry_, it.name); });
    }

    /// A game may use each enum as an index.
    bool shadings_are_valid() const {
        const auto shading_is_valid = [&](const layout::Shading& it) {
            return it.alpha_mode <= AlphaMode::kBlend && properties_are_valid(it.properties);
        };
        const auto sampling_is_valid = [&](const layout::Sampling& it) {
            const auto [wrap_u, wrap_v, mag_filter, min_filter, mip_filter] = it.sampler;
            return all_fit(entry_, it.property) && it.channel <= TextureChannel::kAlpha &&
                   std::max(wrap_u, wrap_v) <= TextureWrap::kMirror &&
                   std::max(mag_filter, min_filter) <= TextureFilter::kNearest &&
                   mip_filter <= MipFilter::kNone;
        };
        return each(header_.shadings, shading_is_valid) &&
               each(header_.samplings, [&](const auto& it) { return each(it, sampling_is_valid); });
    }

    /// Checks what is attached to nodes: instances, markers, cameras, lights and splines.
    bool attachments_are_valid() const {
        const auto node_and_target_are_valid = [&](const auto& it) {
            return is_node(it.node) && is_none_or_below(it.target, scene_.node_count());
        };
        const auto marker_is_valid = [&](const Marker& it) {
            return is_node(it.node) &&
                   is_none_or_below(it.collision_mesh, header_.collision_meshes.count);
        };
        const auto instance_is_valid = [&](const Instance& it) {
            return is_node(it.node) && it.mesh < scene_.mesh_count();
        };
        const auto spline_is_valid = [&](const layout::SplineRecord& it) {
            return is_node(it.node) && all_fit(entry_, it.points);
        };
        return each(header_.instances, instance_is_valid) &&
               each(header_.markers, marker_is_valid) &&
               each(header_.cameras, node_and_target_are_valid) &&
               each(header_.lights, node_and_target_are_valid) &&
               all_fit(entry_, header_.light_ranges) && each(header_.splines, spline_is_valid);
    }

    const Scene& scene_;
    Bytes entry_;
    const layout::SceneHeader& header_;
};

}  // namespace

bool is_valid(const Scene& scene, Bytes entry, const layout::SceneHeader& header) {
    return SceneCheck(scene, entry, header).is_valid();
}

}  // namespace kiln
