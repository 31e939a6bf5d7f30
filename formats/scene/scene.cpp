#include "formats/scene/scene.h"

namespace kiln::formats {

std::vector<std::string> node_paths(const Scene& scene) {
    std::vector<std::string> paths;
    for (const SceneNode& node : scene.nodes) {
        paths.push_back((node.parent == kNoIndex ? "" : paths[node.parent]) + "|" + node.name);
    }
    return paths;
}

}  // namespace kiln::formats
