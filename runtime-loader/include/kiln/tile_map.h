// Lengths are in cells, from the map's top left corner, with Y down.
#pragma once

#include <span>
#include <string_view>

#include "kiln/map_object.h"
#include "kiln/pack.h"

namespace kiln {

struct Tile {
    TextureId texture;
    Vec2 least_uv;
    Vec2 most_uv;

    /// Where it is drawn, from its cell's top left corner. A large tile reaches up and right.
    Vec2 offset;
    Vec2 size;

    std::string_view type;  ///< Its class in Tiled.
    bool is_solid = false;
    std::uint32_t alternate = 0;  ///< The tile that it can be switched to, or 0.
    std::span<const TileFrame> frames;
    MapProperties properties;
};

class MapLayer {
public:
    std::string_view name;  ///< In a group, "group/name".
    Vec2 offset;            ///< For drawing. Objects' points include it.
    Vec2 parallax;
    float opacity = 0;
    std::uint32_t tint = 0;  ///< 0xAARRGGBB, by which its colours are multiplied.
    bool is_hidden = false;
    bool repeats_x = false;  ///< For a layer's picture.
    bool repeats_y = false;
    MapProperties properties;

    bool has_tiles() const { return !chunks_.empty(); }

    /// Empty off the map.
    MapCell cell(std::int32_t x, std::int32_t y) const;

private:
    friend class Grid;
    friend class TileMap;

    /// For a place on the map.
    inline std::uint32_t stored_cell(std::uint32_t column, std::uint32_t row) const;

    std::uint32_t width_ = 0;
    std::uint32_t height_ = 0;
    std::span<const std::uint32_t> chunks_;
    std::span<const std::uint32_t> words_;
};

/// An accessor that is given an index out of range returns an empty value.
class TileMap {
public:
    static constexpr Kind kKind = Kind::kMap;
    static constexpr std::uint16_t kVersion = 1;

    static Result<TileMap> open(Bytes entry);

    std::uint32_t width() const { return header_.width; }
    std::uint32_t height() const { return header_.height; }
    Vec2 cell_pixels() const { return header_.cell_pixels; }

    /// The cell that Tiled calls 0, 0. Only in an infinite map is that not the top left one.
    Vec2 origin() const { return header_.origin; }
    MapProperties properties() const { return {bytes_, header_.properties}; }

    /// Those that the map uses. Tile 0 stands for none.
    std::size_t tile_count() const { return tiles_.size(); }
    Tile tile(std::size_t index) const;
    std::span<const layout::TileRecord> tile_records() const { return tiles_; }

    /// From the bottom up.
    std::size_t layer_count() const { return header_.layers.count; }
    MapLayer layer(std::size_t index) const;
    Result<MapLayer> find_layer(std::string_view name) const;

    /// Layer by layer, in the order in which Tiled draws them.
    std::size_t object_count() const { return header_.objects.count; }
    MapObject object(std::size_t index) const;

    /// The first of that name, in any letter case. This goes through them all.
    Result<MapObject> find_object(std::string_view name) const;

    /// Writes as many as fit of the indices of the objects whose bounds touch a box, and tells how
    /// many there are. It looks only at the objects in the chunks under the box.
    std::size_t find_objects(Vec2 least, Vec2 most, std::span<std::uint32_t> indices) const;

private:
    Bytes bytes_;
    layout::MapHeader header_;
    std::span<const layout::TileRecord> tiles_;
};

/// The chunk that a coordinate lies in. Off a map of so many cells, it is the nearest.
std::uint32_t map_chunk_at(float place, std::uint32_t cells);

}  // namespace kiln
