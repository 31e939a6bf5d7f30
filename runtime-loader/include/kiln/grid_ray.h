#pragma once

#include <limits>
#include <span>

#include "kiln/tile_map.h"

namespace kiln {

struct GridPlace {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend bool operator==(GridPlace, GridPlace) = default;
};

/// The points `origin + direction * t` for `t` from 0 to `reach`.
struct GridRay {
    Vec2 origin;
    Vec2 direction;
    float reach = std::numeric_limits<float>::infinity();
};

struct GridHit {
    float t = 0;
    GridPlace place;
    MapCell cell;

    /// Of the side that was hit. Zero if the ray starts inside the cell.
    Vec2 normal;

    /// How far along that side, from 0 to 1, from left to right as the ray sees it.
    float along = 0;
};

/// One layer as a game has it now: the cells in `switched`, such as open doors, show their
/// alternate tiles. The caller owns that list.
class Grid {
public:
    Grid(const TileMap& map, const MapLayer& layer, std::span<const GridPlace> switched = {})
        : layer_(layer), tiles_(map.tile_records()), switched_(switched) {}

    MapCell cell(GridPlace place) const;
    bool is_solid(MapCell cell) const {
        return cell.tile < tiles_.size() && tiles_[cell.tile].is_solid != 0;
    }

    /// The first solid cell, or `kNotFound`. The ray may start off the map. None slips between two
    /// cells that touch at a corner.
    Result<GridHit> cast_ray(const GridRay& ray) const;

private:
    MapLayer layer_;
    std::span<const layout::TileRecord> tiles_;
    std::span<const GridPlace> switched_;
};

}  // namespace kiln
