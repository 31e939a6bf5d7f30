#pragma once

#include "formats/tiled/reading.h"

namespace kiln::formats::tiled {

/// Gives the tiles that a map uses their indices, in the order in which they are met.
class Tiles {
public:
    /// Adds to the map's tiles. The map must have its geometry before the first is asked for.
    explicit Tiles(Reading& reading) : reading_(reading) {}

    /// Converts one of Tiled's global tile IDs, with its flips, to a packed cell. `root` is the map
    /// or the template that lists the tilesets.
    std::uint32_t cell(const Element& root, std::uint32_t gid, const Element& where);

    /// Adds a tile that shows an entire image, and returns its index.
    std::uint32_t add_image(const Element& image);

    /// Returns the properties that a tile's objects inherit, which are without its class's
    /// defaults.
    const PropertyTree& own_properties(std::uint32_t tile) const {
        return sources_[tile].properties;
    }

    /// Returns the corners of a tile's image, in pixels from the position of an object of this
    /// size. An object without a size has its tile's.
    std::vector<Vec2> object_outline(std::uint32_t tile, Vec2 size) const;

private:
    struct Tileset {
        Element element;
        Element sheet;  ///< A collection of images has none.
        Element grid;
        Vec2 shift;
        Vec2 anchor;  ///< The point of a tile, from 0 to 1, that an object's position refers to.
        bool fills_cell = false;
        bool keeps_aspect = false;
        std::optional<std::size_t> index;  ///< In the map's tilesets, once a tile of it is used.
        std::optional<std::uint32_t> gids_in_map;  ///< See `TileSheet`.
        std::map<std::uint32_t, Element> described;
        std::map<std::uint32_t, std::uint32_t> indices;
    };

    struct Source {
        Tileset* tileset = nullptr;
        std::uint32_t number = 0;
        Element used_at;

        /// These two are known once the tile is made.
        Vec2 natural_size;
        PropertyTree properties;
    };

    /// The part of an image that a tile shows, in pixels.
    struct Cutting {
        Element image;
        Vec2 corner;
        Vec2 size;
    };

    using ByFirstGid = std::map<std::uint32_t, Tileset*>;

    const ByFirstGid& tilesets_of(const Element& root);
    Tileset read_tileset(const Element& element);
    std::size_t index_of_tileset(Tileset& tileset);
    std::uint32_t index_of(const Source& source);
    Vec2 size_of_image(const Element& image);
    std::optional<std::uint32_t> transparent_color_of(const Element& image);
    std::optional<Cutting> cut_from_sheet(const Tileset& tileset, std::uint32_t number);
    std::optional<Cutting> cut_from_own_image(const Element& tile);
    layout::TileRecord record_of(const Tileset& tileset, const Cutting& cutting);
    MapTile make_tile(std::size_t index);
    void read_special_property(const MapPropertyData& property, const Source& source,
                               MapTile& tile);

    Reading& reading_;
    std::map<const XmlNode*, Vec2> image_sizes_;
    std::map<const XmlNode*, Tileset> tilesets_;
    std::map<const XmlNode*, ByFirstGid> by_root_;
    std::vector<Source> sources_{1};  ///< Each tile has one, even before it is made.
};

}  // namespace kiln::formats::tiled
