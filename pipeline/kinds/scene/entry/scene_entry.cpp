#include "pipeline/kinds/scene/entry/scene_entry.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "kiln/scene.h"

namespace kiln::pipeline {
namespace {

class SceneWriter {
public:
    explicit SceneWriter(const formats::Scene& scene) : scene_(scene), paths_(node_paths(scene)) {}

    formats::OwnedEntry write(std::string name, const SceneParts& parts) {
        const std::vector<layout::NodeRecord> nodes = make_nodes();
        const layout::SceneHeader header{
            .nodes = builder_.add(nodes),
            .by_path = add_order(nodes, &layout::NodeRecord::path),
            .by_short_name = add_order(nodes, &layout::NodeRecord::short_name),
            .bind_worlds = builder_.add(parts.bind_worlds),
            .channels = add_channels(),
            .meshes = add_all<layout::MeshRecord>(parts.meshes),
            .instances = builder_.add(parts.instances),
            .materials = add_all<layout::MaterialRecord>(scene_.materials),
            .takes = add_all<layout::TakeRecord>(parts.takes),
            .collision_meshes = add_all<layout::CollisionRecord>(parts.collision_meshes),
            .markers = builder_.add(parts.markers),
            .cameras = builder_.add(scene_.cameras),
            .lights = builder_.add(scene_.lights),
            .splines = add_all<layout::SplineRecord>(scene_.splines),
            .shadings = add_shadings(),
            .samplings = add_samplings(),
            .light_ranges = builder_.add_parallel(scene_.light_ranges),
            .has_unorm10 = parts.meshes.empty() ? 0U : 1U};
        return builder_.finish<kiln::Scene>(std::move(name), header);
    }

private:
    template <class Record, class Item>
    layout::Array<Record> add_all(const std::vector<Item>& items) {
        std::vector<Record> records;
        records.reserve(items.size());
        for (const Item& item : items) {
            records.push_back(record_of(item));
        }
        return builder_.add(records);
    }

    layout::MeshRecord record_of(const TriangleMesh& mesh) { return add_mesh(builder_, mesh); }
    layout::TakeRecord record_of(const NamedTake& take) {
        return {ClipId(take.clip), builder_.add(take.name)};
    }

    layout::CollisionRecord record_of(const CollisionTree& mesh) {
        return {builder_.add(mesh.points), builder_.add(mesh.triangles), builder_.add(mesh.tree)};
    }

    layout::SplineRecord record_of(const formats::SceneSpline& spline) {
        return {spline.node, spline.is_closed ? 1U : 0U, builder_.add(spline.points)};
    }

    layout::PropertyRecord record_of(const formats::SceneProperty& property) {
        layout::PropertyRecord record{
            .name = builder_.add(property.name),
            .text = builder_.add(property.text),
            .number_count = static_cast<std::uint32_t>(property.numbers.size())};
        std::ranges::copy(property.numbers, record.numbers.begin());
        return record;
    }

    layout::TextureUse record_of(const formats::SceneTexture& texture) {
        const std::vector<TextureId> frames(texture.assets.begin(), texture.assets.end());
        return {texture.animation.empty() ? SpriteId() : SpriteId(texture.animation),
                builder_.add(texture.assets.at(0)), builder_.add(frames), texture.slot,
                texture.mapping};
    }

    layout::MaterialRecord record_of(const formats::SceneMaterial& material) {
        return {builder_.add(material.name), material.base_color,
                material.emissive,           material.metallic,
                material.roughness,          add_all<layout::TextureUse>(material.textures)};
    }

    layout::Parallel<layout::Shading> add_shadings() {
        std::vector<layout::Shading> shadings;
        for (const formats::SceneMaterial& it : scene_.materials) {
            shadings.push_back({.properties = add_all<layout::PropertyRecord>(it.properties),
                                .alpha_cutoff = it.alpha_cutoff,
                                .normal_scale = it.normal_scale,
                                .occlusion_strength = it.occlusion_strength,
                                .emissive_strength = it.emissive_strength,
                                .alpha_mode = it.alpha_mode,
                                .is_two_sided = static_cast<std::uint8_t>(it.is_two_sided),
                                .is_unlit = static_cast<std::uint8_t>(it.is_unlit)});
        }
        return builder_.add_parallel(shadings);
    }

    layout::Parallel<layout::Parallel<layout::Sampling>> add_samplings() {
        std::vector<layout::Parallel<layout::Sampling>> by_material;
        for (const formats::SceneMaterial& material : scene_.materials) {
            std::vector<layout::Sampling> samplings;
            for (const formats::SceneTexture& it : material.textures) {
                samplings.push_back({.property = builder_.add(it.property),
                                     .rotation = it.rotation,
                                     .sampler = it.sampler,
                                     .channel = it.channel,
                                     .is_inverted = static_cast<std::uint8_t>(it.is_inverted)});
            }
            by_material.push_back(builder_.add_parallel(samplings));
        }
        return builder_.add_parallel(by_material);
    }

    std::vector<layout::NodeRecord> make_nodes() {
        std::vector<layout::NodeRecord> records;
        for (const formats::SceneNode& node : scene_.nodes) {
            // A node that undoes its parent's scale still inherits the scale that the parent
            // inherits by axis.
            const bool skips_parent = node.inherit == Inherit::kNoScale && node.parent != kNoIndex;
            const std::uint32_t source =
                skips_parent ? records[node.parent].scale_source : node.parent;
            records.push_back({.path = NodeId(paths_[records.size()]),
                               .short_name = NodeId(formats::without_namespace(node.name)),
                               .name = builder_.add(node.name),
                               .properties = add_all<layout::PropertyRecord>(node.properties),
                               .local = node.local,
                               .parent = node.parent,
                               .scale_source = node.inherit == Inherit::kWhole ? kNoIndex : source,
                               .inherit = node.inherit,
                               .is_joint = static_cast<std::uint8_t>(node.is_joint),
                               .is_hidden = static_cast<std::uint8_t>(node.is_hidden)});
        }
        return records;
    }

    layout::Array<std::uint32_t> add_order(const std::vector<layout::NodeRecord>& nodes,
                                           NodeId layout::NodeRecord::* key) {
        std::vector<std::uint32_t> order(nodes.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {},
                                 [&](std::uint32_t it) { return (nodes[it].*key).value; });
        return builder_.add(order);
    }

    /// A channel goes by its node's name, or if that would not tell it from another, by its path.
    layout::Array<layout::ChannelRecord> add_channels() {
        const auto short_id = [&](const formats::SceneChannel& it) {
            return ChannelId(std::string(formats::without_namespace(scene_.nodes[it.node].name)) +
                             "." + it.name);
        };
        std::map<std::uint64_t, int> uses;
        for (const formats::SceneChannel& channel : scene_.channels) {
            ++uses[short_id(channel).value];
        }
        std::vector<layout::ChannelRecord> records;
        for (const formats::SceneChannel& it : scene_.channels) {
            const ChannelId id = uses[short_id(it).value] == 1
                                     ? short_id(it)
                                     : ChannelId(paths_[it.node] + "." + it.name);
            records.push_back({id, builder_.add(it.name), it.node, it.saved});
        }
        return builder_.add(records);
    }

    const formats::Scene& scene_;
    std::vector<std::string> paths_;
    formats::EntryBuilder builder_ = formats::EntryBuilder::with_header<layout::SceneHeader>();
};

}  // namespace

formats::OwnedEntry scene_entry(std::string name, const formats::Scene& scene,
                                const SceneParts& parts) {
    return SceneWriter(scene).write(std::move(name), parts);
}

}  // namespace kiln::pipeline
