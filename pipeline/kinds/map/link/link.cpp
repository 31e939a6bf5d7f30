#include "pipeline/kinds/map/link/link.h"

#include "kiln/tile_map.h"

namespace kiln::pipeline {
namespace {

std::vector<AssetId> read_map_references(const Entry& entry) {
    const TileMap map = *open_entry<TileMap>(entry);
    std::vector<AssetId> assets;
    for (std::size_t tile = 0; tile < map.tile_count(); ++tile) {
        assets.push_back({Kind::kTexture, map.tile(tile).texture.value});
    }
    return assets;
}

}  // namespace

void map_link(LinkRules& rules) {
    rules.reference_readers.push_back({Kind::kMap, read_map_references});
}

}  // namespace kiln::pipeline
