#pragma once

#include "formats/tiled/element.h"

namespace kiln::formats::tiled {

/// Gives the tiles that a map uses their indices, in the order in which they are met.
class Tiles {
public:
    /// Adds to the map's tiles, whose cells must have their size by now.
    Tiles(Documents& documents, MeasureImage measure, Map& map)
        : documents_(documents), measure_(std::move(measure)), map_(map) {}

    /// Converts a cell from Tiled's numbers to the packed ones. `root` is the map or the template
    /// that lists the tilesets.
    std::uint32_t cell(const Element& root, std::uint32_t numbered, const Element& where);

    /// Adds a tile that shows an entire image, and returns its index.
    std::uint32_t add_image(const Element& image);

    /// Returns the point of a tile, from 0 to 1, that an object's position refers to.
    Vec2 anchor(std::uint32_t tile) const;

    /// Returns the offset at which the tile's tileset draws it.
    Vec2 shift(std::uint32_t tile) const;

private:
    struct Tileset {
        Element element;
        Element sheet;  ///< Not there in a collection of images.
        Vec2 shift;
        std::map<std::uint32_t, Element> described;
        std::map<std::uint32_t, std::uint32_t> indices;
    };

    struct Source {
        Tileset* tileset = nullptr;
        std::uint32_t number = 0;
        Element used_at;
    };

    /// In pixels.
    struct Cutting {
        Element image;
        Vec2 corner;
        Vec2 size;
    };

    using ByFirstNumber = std::map<std::uint32_t, Tileset*>;

    const ByFirstNumber& tilesets_of(const Element& root);
    Tileset read_tileset(const Element& element);
    std::uint32_t index_of(const Source& source);
    Vec2 size_of_image(const Element& image);
    std::optional<Cutting> cut_from_sheet(const Tileset& tileset, std::uint32_t number);
    std::optional<Cutting> cut_from_own_image(const Element& tile);
    MapTile make_tile(const Source& source);
    void read_special_properties(const Source& source, const Element& own, MapTile& tile);
    Vec2 in_cells(Vec2 pixels) const;

    Documents& documents_;
    MeasureImage measure_;
    Map& map_;
    std::map<const XmlNode*, Vec2> image_sizes_;
    std::map<const XmlNode*, Tileset> tilesets_;
    std::map<const XmlNode*, ByFirstNumber> by_root_;
    std::vector<Source> sources_{1};  ///< Of each tile, even before it is made.
};

}  // namespace kiln::formats::tiled
