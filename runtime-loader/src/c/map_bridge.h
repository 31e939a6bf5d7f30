// How a map's values pass between the C interface and the loader.
#pragma once

#include "bridge.h"
#include "kiln/c/map.h"
#include "kiln/tile_map.h"

namespace kiln::c {

/// A `KilnMap` holds only the entry's bytes, so that the header can grow past the room that it has.
inline TileMap map_from_c(const KilnMap* map) { return *TileMap::open(held<Bytes>(map)); }

inline KilnMapProperties properties_to_c(const MapProperties& properties) {
    return holding(KilnMapProperties{properties.size()}, properties);
}

inline KilnMapProperty property_to_c(const MapProperty& property) {
    return {to_c(property.name), property.number, to_c(property.text)};
}

inline KilnPlace place_to_c(GridPlace place) { return {place.x, place.y}; }
inline GridPlace place_from_c(KilnPlace place) { return {place.x, place.y}; }

inline KilnMapCell cell_to_c(MapCell cell) {
    return {cell.tile, cell.flips_x, cell.flips_y, cell.flips_diagonally, cell.turns};
}

inline KilnMapObject object_to_c(const MapObject& object) {
    const KilnMapObject facts{.name = to_c(object.name),
                              .type = to_c(object.type),
                              .text = to_c(object.text),
                              .shape = static_cast<uint32_t>(object.shape),
                              .points = array_of<KilnVec2>(object.points.data()),
                              .point_count = object.points.size(),
                              .least = to_c(object.least),
                              .most = to_c(object.most),
                              .cell = cell_to_c(object.cell),
                              .layer = object.layer,
                              .is_hidden = object.is_hidden,
                              .properties = properties_to_c(object.properties)};
    return holding(facts, object);
}

}  // namespace kiln::c
