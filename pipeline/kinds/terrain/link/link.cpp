#include "pipeline/kinds/terrain/link/link.h"

#include "kiln/terrain.h"

namespace kiln::pipeline {
namespace {

std::vector<AssetId> read_terrain_references(const Entry& entry) {
    const Terrain terrain = *open_entry<Terrain>(entry);
    std::vector<AssetId> assets;
    for (std::size_t scatter = 0; scatter < terrain.scatter_count(); ++scatter) {
        assets.push_back({Kind::kScene, terrain.scatter(scatter).scene.value});
    }
    return assets;
}

}  // namespace

void terrain_link(LinkRules& rules) {
    rules.reference_readers.push_back({Kind::kTerrain, read_terrain_references});
}

}  // namespace kiln::pipeline
