#include "formats/gltf/reading.h"

#include <fmt/format.h>

#include "formats/scene/space.h"

namespace kiln::formats::gltf {

std::uint32_t Reading::add_node(SceneNode node) {
    check_node_count(scene.nodes.size() + 1);
    const auto [place, turn, scale] = node.local;
    const ExactTransform local{
        {place.x, place.y, place.z}, {turn.w, turn.x, turn.y, turn.z}, {scale.x, scale.y, scale.z}};
    const bool is_root = node.parent == kNoIndex;
    worlds.push_back(is_root ? local.matrix() : worlds[node.parent] * local.matrix());
    scene.nodes.push_back(std::move(node));
    return static_cast<std::uint32_t>(scene.nodes.size() - 1);
}

void Reading::omit(std::string_view what, std::string_view fix) {
    scene.omissions.push_back(fmt::format("{} is left out; {}", what, fix));
}

}  // namespace kiln::formats::gltf
