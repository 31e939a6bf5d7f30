// Converts between a map's cells and positions, in each of Tiled's orientations. A position is on
// the map as it is drawn: multiply it by `TileMap::cell_pixels` to get pixels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/layout/tile_map.h"

namespace kiln {

/// A cell's column and row.
struct GridPlace {
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// Returns whether both name the same cell.
    friend bool operator==(GridPlace, GridPlace) = default;
};

/// An affine transform from some space, such as a tile's, to the map.
struct MapTransform {
    Vec2 origin;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};

    /// Returns where a point of that space lies on the map.
    Vec2 to_map(Vec2 point) const { return origin + x_axis * point.x + y_axis * point.y; }

    /// Returns the point that `to_map` takes to a position. It is not finite if the axes are
    /// parallel.
    Vec2 from_map(Vec2 position) const;
};

/// The lattice of a map's cells. It goes on past the map's edges, so each function takes cells and
/// positions off the map too. It is a plain value, and points at nothing.
class MapProjection {
public:
    /// Makes the projection of an empty orthogonal map.
    MapProjection() = default;

    /// Makes the projection of a map of so many columns and rows.
    MapProjection(const MapGeometry& geometry, std::uint32_t width, std::uint32_t height)
        : geometry_(geometry), width_(width), height_(height) {}

    /// Returns the map's orientation, and the numbers that go with it.
    const MapGeometry& geometry() const { return geometry_; }

    /// Returns the size of the box around all of the map's cells, which starts at position 0, 0.
    Vec2 size() const;

    /// Returns the position of a cell's center.
    Vec2 center_of(GridPlace place) const;

    /// Returns the position that the `Tile::offset` of a cell's tile counts from. Except on an
    /// oblique map, that is the top left corner of the box around the cell.
    Vec2 corner_of(GridPlace place) const;

    /// Returns the cell whose outline holds a position. It may be off the map.
    GridPlace cell_at(Vec2 position) const;

    /// Returns how many sides a cell has, which is 4 or 6.
    std::size_t side_count() const;

    /// Returns the position at which a side of a cell starts. The sides go round clockwise, and
    /// `side` wraps around.
    Vec2 vertex_of(GridPlace place, std::size_t side) const;

    /// Returns the cell across a side.
    GridPlace neighbor_of(GridPlace place, std::size_t side) const;

    /// Returns a key by which to sort the map's cells into the order in which Tiled draws them.
    std::uint32_t draw_order(GridPlace place) const;

    /// Returns the transform from columns and rows with fractions, such as 3.5, 2.25, to positions.
    /// The cells of a staggered or hexagonal map form no such grid, and it returns the identity.
    MapTransform grid_transform() const;

private:
    MapGeometry geometry_;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
};

}  // namespace kiln
