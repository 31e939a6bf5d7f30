#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kiln/layout/clip.h"
#include "kiln/layout/scene.h"

namespace kiln::formats {

struct SceneNode {
    std::string name;
    std::uint32_t parent = kNoIndex;  ///< A parent comes before its children.
    Transform local;
};

/// The fields are those of the loader's `Mesh`.
struct SceneMesh {
    std::vector<Vertex> vertices;
    std::vector<Color> colors;
    std::vector<Influence> influences;
    std::vector<std::uint32_t> indices;
    std::vector<Joint> joints;
    std::uint32_t material = kNoIndex;
};

struct SceneTexture {
    TextureSlot slot{};
    std::string path;   ///< As the file gives it.
    std::string asset;  ///< Left for the converter to fill.
};

struct SceneMaterial {
    std::string name;
    Color base_color{1, 1, 1, 1};
    std::vector<SceneTexture> textures;
};

struct SceneTrack {
    std::uint32_t node = 0;
    std::vector<Key> keys;
};

struct SceneTake {
    std::string name;
    std::string clip;  ///< Left for the converter to fill.
    float duration = 0;
    std::vector<SceneTrack> tracks;
};

/// What every reader fills: right-handed, Y up, in metres, under no added root.
struct Scene {
    std::vector<SceneNode> nodes;
    std::vector<SceneMesh> meshes;
    std::vector<Instance> instances;
    std::vector<SceneMaterial> materials;
    std::vector<SceneTake> takes;

    /// What the file holds and this scene does not, as sentences for the artist.
    std::vector<std::string> omissions;
};

/// Each node's full path, such as "|hero|hips".
std::vector<std::string> node_paths(const Scene& scene);

}  // namespace kiln::formats
