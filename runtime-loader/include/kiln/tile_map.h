// Positions are on the map as it is drawn, from its top left corner, with Y down. Their unit is the
// width and the height of a cell, so on an orthogonal map they are columns and rows.
#pragma once

#include <span>
#include <string_view>

#include "kiln/map_object.h"
#include "kiln/map_projection.h"
#include "kiln/pack.h"

namespace kiln {

/// One tile of a map. Its texts and frames lie in the map's pack.
struct Tile {
    TextureId texture;
    Vec2 least_uv;
    Vec2 most_uv;

    /// The tile is drawn at this offset from `MapProjection::corner_of` its cell. A large tile
    /// reaches up and right.
    Vec2 offset;
    Vec2 size;

    std::string_view type;  ///< Its class in Tiled.
    bool is_solid = false;
    std::uint32_t alternate = 0;  ///< The tile that it can be switched to, or 0.
    std::span<const TileFrame> frames;
    MapProperties properties;

    std::size_t shape_count = 0;  ///< Its collision shapes; see `TileMap::tile_shape`.
    std::string_view tileset_type;
    MapProperties tileset_properties;
};

/// A view of a layer of tiles or of objects. It points into the map's pack.
class MapLayer {
public:
    std::string_view name;  ///< A layer in a group is named "group/name".
    Vec2 offset;            ///< The offset for drawing, which objects' points include.
    Vec2 parallax;
    float opacity = 0;
    std::uint32_t tint = 0;  ///< Its colors are multiplied by this 0xAARRGGBB.
    bool is_hidden = false;
    bool repeats_x = false;  ///< Whether an image layer repeats.
    bool repeats_y = false;
    MapProperties properties;
    std::string_view type;  ///< Its class in Tiled, or else its group's.
    MapBlendMode blend_mode{};

    /// Returns whether this is a layer of tiles.
    bool has_tiles() const { return !chunks_.empty(); }

    /// Returns a cell. It is empty off the map, and in a layer of objects.
    MapCell cell(std::int32_t x, std::int32_t y) const;

private:
    friend class Grid;
    friend class TileMap;

    /// The column and the row must be on the map.
    inline std::uint32_t stored_cell(std::uint32_t column, std::uint32_t row) const;

    bool is_hexagonal_ = false;
    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
    std::span<const std::uint32_t> chunks_;
    std::span<const std::uint32_t> words_;
};

/// A view of a Tiled map. It and all that it returns point into the pack, which must outlive them.
/// An accessor that is given an index out of range returns an empty value.
class TileMap {
public:
    static constexpr Kind kKind = Kind::kMap;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<TileMap> open(Bytes entry);

    /// Returns the width in cells.
    std::uint32_t width() const { return header_.width; }

    /// Returns the height in cells.
    std::uint32_t height() const { return header_.height; }

    /// Returns the size of a cell, in Tiled's pixels.
    Vec2 cell_pixels() const { return header_.cell_pixels; }

    /// Returns the cell that Tiled calls 0, 0. Only in an infinite map is that not the top left
    /// one.
    Vec2 origin() const { return header_.origin; }

    /// Returns what converts between the map's cells and positions.
    MapProjection projection() const { return {header_.geometry, header_.width, header_.height}; }

    /// Returns the position of the view's center at which parallax moves no layer.
    Vec2 parallax_origin() const { return header_.origin + header_.parallax_origin; }

    /// Returns the color behind all layers as 0xAARRGGBB, which is 0 if the map sets none.
    std::uint32_t background_color() const { return header_.background_color; }

    /// Returns the map's class in Tiled.
    std::string_view type() const;

    /// Returns the map's own properties.
    MapProperties properties() const { return {bytes_, header_.properties}; }

    /// Returns the number of tiles that the map uses, including tile 0, which stands for none.
    std::size_t tile_count() const { return tiles_.size(); }

    /// Returns a tile, by the index in a cell.
    Tile tile(std::size_t index) const;

    /// Returns one of a tile's collision shapes. Its points count from the tile's top left corner,
    /// and `place_tile` takes them to the map.
    MapObject tile_shape(std::size_t tile, std::size_t index) const;

    /// Returns the transform from a cell's tile, which spans 0, 0 to `Tile::size`, to the map. It
    /// includes the tile's offset and the cell's flips and turns, but not the layer's offset.
    MapTransform place_tile(MapCell cell, GridPlace place) const;

    /// Returns the same for a tile object of this map, with its scale, rotation and flips.
    MapTransform place_tile(const MapObject& object) const;

    /// Returns the tiles as they are packed.
    std::span<const layout::TileRecord> tile_records() const { return tiles_; }

    /// Returns the number of layers.
    std::size_t layer_count() const { return header_.layers.count; }

    /// Returns a layer. Layer 0 is at the bottom.
    MapLayer layer(std::size_t index) const;

    /// Returns the first layer with this name in any letter case, or fails with `kNotFound`.
    Result<MapLayer> find_layer(std::string_view name) const;

    /// Returns the number of objects in all layers.
    std::size_t object_count() const { return header_.objects.count; }

    /// Returns an object. They are numbered layer by layer, in the order in which Tiled draws them.
    MapObject object(std::size_t index) const;

    /// Returns the first object with this name in any letter case, or fails with `kNotFound`. It
    /// searches all the objects, so keep the result.
    Result<MapObject> find_object(std::string_view name) const;

    /// Returns how a text object of this map is drawn.
    MapTextStyle text_style(const MapObject& object) const;

    /// Returns how many objects have bounds that touch a box, and writes as many of their indices
    /// as fit into the caller's array. It looks only at the objects in the chunks under the box.
    std::size_t find_objects(Vec2 least, Vec2 most, std::span<std::uint32_t> indices) const;

private:
    MapObject unpack_object(const layout::ObjectRecord& record, std::size_t index) const;
    bool is_hexagonal() const { return header_.geometry.orientation == MapOrientation::kHexagonal; }

    Bytes bytes_;
    layout::MapHeader header_;
    std::span<const layout::TileRecord> tiles_;
};

/// Returns the chunk that a coordinate lies in, along a side of so many cells. A coordinate off the
/// map is clamped to it.
std::uint32_t map_chunk_at(float place, std::uint32_t cells);

}  // namespace kiln
