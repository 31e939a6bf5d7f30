#include "formats/pack/scene_entry.h"

#include <algorithm>

#include "formats/pack/entry_builder.h"
#include "kiln/clip.h"
#include "kiln/scene.h"

namespace kiln::formats {
namespace {

std::vector<layout::NodeRecord> add_nodes(EntryBuilder& builder, const Scene& scene,
                                          const std::vector<std::string>& paths) {
    std::vector<layout::NodeRecord> records;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const SceneNode& node = scene.nodes[index];
        records.push_back({NodeId(paths[index]), builder.add(node.name), node.local, node.parent});
    }
    return records;
}

std::vector<layout::MeshRecord> add_meshes(EntryBuilder& builder, const Scene& scene) {
    std::vector<layout::MeshRecord> records;
    for (const SceneMesh& mesh : scene.meshes) {
        records.push_back({.vertices = builder.add(mesh.vertices, kAlignment),
                           .colors = builder.add(mesh.colors),
                           .influences = builder.add(mesh.influences),
                           .indices = builder.add(mesh.indices),
                           .joints = builder.add(mesh.joints),
                           .material = mesh.material});
    }
    return records;
}

std::vector<layout::MaterialRecord> add_materials(EntryBuilder& builder, const Scene& scene) {
    std::vector<layout::MaterialRecord> records;
    for (const SceneMaterial& material : scene.materials) {
        std::vector<layout::TextureUse> uses;
        for (const SceneTexture& texture : material.textures) {
            uses.push_back({TextureId(texture.asset), builder.add(texture.asset), texture.slot});
        }
        records.push_back({builder.add(material.name), material.base_color, builder.add(uses)});
    }
    return records;
}

std::vector<layout::TakeRecord> add_takes(EntryBuilder& builder, const Scene& scene) {
    std::vector<layout::TakeRecord> records;
    for (const SceneTake& take : scene.takes) {
        records.push_back({ClipId(take.clip), builder.add(take.name)});
    }
    return records;
}

OwnedEntry clip_entry(const SceneTake& take, const std::vector<std::string>& paths) {
    EntryBuilder builder(sizeof(layout::ClipHeader));
    std::vector<layout::TrackRecord> tracks;
    for (const SceneTrack& track : take.tracks) {
        tracks.push_back({NodeId(paths[track.node]), builder.add(track.keys)});
    }
    std::ranges::sort(tracks, {}, [](const auto& track) { return track.node.value; });
    return builder.finish<Clip>(take.clip, layout::ClipHeader{take.duration, builder.add(tracks)});
}

}  // namespace

std::vector<OwnedEntry> scene_entries(std::string name, const Scene& scene) {
    const std::vector<std::string> paths = node_paths(scene);
    EntryBuilder builder(sizeof(layout::SceneHeader));
    const layout::SceneHeader header{.nodes = builder.add(add_nodes(builder, scene, paths)),
                                     .meshes = builder.add(add_meshes(builder, scene)),
                                     .instances = builder.add(scene.instances),
                                     .materials = builder.add(add_materials(builder, scene)),
                                     .takes = builder.add(add_takes(builder, scene))};
    std::vector<OwnedEntry> entries;
    entries.push_back(builder.finish<kiln::Scene>(std::move(name), header));
    for (const SceneTake& take : scene.takes) {
        entries.push_back(clip_entry(take, paths));
    }
    return entries;
}

}  // namespace kiln::formats
