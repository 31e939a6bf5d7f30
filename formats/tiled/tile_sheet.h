// Where a tile lies in its tileset's image, which an artist may have enlarged since Tiled saved it.
#pragma once

#include "formats/tiled/map.h"

namespace kiln::formats::tiled {

/// Sizes are in pixels.
struct TileSheet {
    SheetGrid grid;
    Vec2 size;
    Vec2 saved_size;  ///< What the tileset states, or 0.

    /// The difference between the tileset's first GID in the map and the next tileset's. That is
    /// how many tiles the image had when the map was saved.
    std::optional<std::uint32_t> gids_in_map;
};

/// Returns the top left corner of a tile, or nothing if the image has no such tile.
std::optional<Vec2> corner_of_tile(const TileSheet& sheet, std::uint32_t number);

}  // namespace kiln::formats::tiled
