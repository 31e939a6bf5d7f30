// A tile map as plain data. Positions are as in kiln/layout/tile_map.h.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "kiln/layout/tile_map.h"

namespace kiln::formats {

/// Where something is written.
struct FilePlace {
    std::string file;
    int line = 0;
};

struct MapPropertyData {
    std::string name;
    PropertyType type{};
    double number = 0;
    std::string text;
    FilePlace place;

    /// Whether it is a class's default, a tileset's or a collision shape's. The map is of use
    /// without these, so a fault in one is only a warning.
    bool is_optional = false;
};

using MapPropertyList = std::vector<MapPropertyData>;

struct MapObjectData {
    layout::ObjectRecord record;  ///< Its bounds and its arrays are not filled in yet.
    std::string name;
    std::string type;
    std::string text;
    std::vector<Vec2> points;
    MapPropertyList properties;
    layout::ObjectDetailRecord details;
    layout::MapTextRecord text_style;  ///< Its font's family is not filled in yet.
    std::string font_family;
};

/// A tileset's own class and properties.
struct MapTileset {
    std::string type;
    MapPropertyList properties;
};

/// How an image is cut into tiles, in pixels.
struct SheetGrid {
    std::uint32_t tile_width = 0;
    std::uint32_t tile_height = 0;
    std::uint32_t margin = 0;
    std::uint32_t spacing = 0;
};

struct MapTile {
    layout::TileRecord record;  ///< Its texture and its arrays are not filled in yet.
    std::string image;          ///< A path from the file at `place`, until it is an asset's name.
    FilePlace place;
    std::string type;
    MapPropertyList properties;
    std::vector<TileFrame> frames;
    std::optional<SheetGrid> grid;                   ///< A tile with its own image has none.
    std::optional<std::uint32_t> transparent_color;  ///< 0xRRGGBB.
    std::vector<MapObjectData> shapes;
    std::size_t tileset = 0;
};

struct MapLayerData {
    layout::LayerRecord record;
    std::string name;
    MapPropertyList properties;
    std::vector<std::uint32_t> cells;  ///< Row by row. Empty in a layer of objects.
    std::string type;
    MapBlendMode blend_mode{};
};

/// Something that Tiled shows, and that is not in the map as it was read.
struct MapOmission {
    std::string message;
    FilePlace place;
};

struct Map {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    Vec2 cell_pixels{1, 1};
    Vec2 origin;
    MapPropertyList properties;
    std::vector<MapTile> tiles{1};
    std::vector<MapLayerData> layers;
    std::vector<MapObjectData> objects;
    std::vector<MapTileset> tilesets{1};  ///< The first is for tiles that have none.
    MapGeometry geometry;
    Vec2 parallax_origin;  ///< From `origin`.
    std::uint32_t background_color = 0;
    std::string type;
    std::vector<MapOmission> omissions;
};

/// Calls `visit` with each property of the map, and of all that is on it.
template <class Visit>
void for_each_property(Map& map, const Visit& visit) {
    const auto visit_all = [&](auto& owner) { std::ranges::for_each(owner.properties, visit); };
    visit_all(map);
    std::ranges::for_each(map.tilesets, visit_all);
    for (MapTile& tile : map.tiles) {
        visit_all(tile);
        std::ranges::for_each(tile.shapes, visit_all);
    }
    std::ranges::for_each(map.layers, visit_all);
    std::ranges::for_each(map.objects, visit_all);
}

}  // namespace kiln::formats
