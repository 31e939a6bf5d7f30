#pragma once

#include "formats/tiled/properties.h"

namespace kiln::formats::tiled {

/// The memory that the properties and points of all tiles, layers and objects may take. Each has a
/// copy of what it takes from its class, its template, its tile or its group, so a small file could
/// ask for any amount.
inline constexpr std::size_t kMostDetailBytes = std::size_t{512} << 20;

/// What all parts of the reader share while one map is read.
struct Reading {
    Reading(const File& file, const MapSources& map_sources)
        : sources(map_sources), root(documents.add(file, "map")) {}

    /// Counts a copy against `kMostDetailBytes`, and throws `TiledError` past that.
    void charge_memory(const MapPropertyList& properties, std::size_t other_bytes = 0);
    void charge_memory(const MapObjectData& object);

    /// Converts a length in pixels to the map's unit.
    Vec2 in_cells(Vec2 pixels) const {
        return {pixels.x / map.cell_pixels.x, pixels.y / map.cell_pixels.y};
    }

    const MapSources& sources;
    Omissions omissions;
    Documents documents{sources.open, omissions};
    Classes classes{sources, documents, omissions};
    Element root;
    Map map;
    std::size_t detail_bytes = 0;
};

}  // namespace kiln::formats::tiled
