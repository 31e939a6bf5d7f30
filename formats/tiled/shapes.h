#pragma once

#include "formats/tiled/reading.h"
#include "kiln/map_projection.h"

namespace kiln::formats::tiled {

/// An object together with its template, which gives whatever the object does not set. Its
/// functions throw `TiledError`.
class ObjectSource {
public:
    ObjectSource(const Element& object, Documents& documents);

    /// Returns the one of the two objects whose attribute counts.
    const Element& with(std::string_view attribute) const {
        return own_.has(attribute) ? own_ : base_;
    }

    /// Returns the map or the template that lists the tileset of the object's tile.
    Element tileset_owner(const Element& map) const { return own_.has("gid") ? map : template_; }

    Vec2 size() const;
    ObjectShape shape() const;

    /// Reads all but the object's points and its tile. Its class and its properties fall back on
    /// those that are given.
    MapObjectData read(const std::string& inherited_type, const PropertyTree& inherited,
                       Reading& reading) const;

    /// Returns the outline of any object but a tile, from its position and before it is turned.
    std::vector<Vec2> outline() const;

    /// Moves and turns an outline to the pixels at which Tiled draws it. Tiles and texts stand
    /// upright, and all other shapes lie on the grid that `to_pixels` stands for.
    std::vector<Vec2> in_pixels(std::vector<Vec2> outline, const MapTransform& to_pixels) const;

private:
    Element child(std::string_view name) const {
        return own_.child(name) ? own_.child(name) : base_.child(name);
    }

    Element own_;
    Element template_;
    Element base_;
};

/// Returns a box's corners, clockwise from the top left.
std::vector<Vec2> box_corners(Vec2 first, Vec2 size);

}  // namespace kiln::formats::tiled
