// What a designer places on a map, and the properties that anything on one can have.
#pragma once

#include <span>
#include <string_view>

#include "kiln/bytes.h"
#include "kiln/layout/tile_map.h"
#include "kiln/result.h"

namespace kiln {

struct MapProperty {
    std::string_view name;  ///< That of a class's member is "class.member".
    PropertyType type{};
    double number = 0;
    std::string_view text;
};

class MapProperties {
public:
    MapProperties() = default;
    MapProperties(Bytes map, layout::Array<layout::MapPropertyRecord> records);

    std::size_t size() const { return records_.size(); }
    MapProperty at(std::size_t index) const;

    /// The name may be in any letter case.
    Result<MapProperty> find(std::string_view name) const;

private:
    Bytes map_;
    std::span<const layout::MapPropertyRecord> records_;
};

/// A point, a path, or an area such as a trigger.
struct MapObject {
    std::string_view name;
    std::string_view type;  ///< Its class in Tiled.
    std::string_view text;
    ObjectShape shape{};

    /// On the map, after rotation. A rectangle, an ellipse, a tile and a text have their four
    /// corners, clockwise from the top left.
    std::span<const Vec2> points;
    Vec2 least;
    Vec2 most;

    MapCell cell;  ///< For `kTile`.
    std::uint32_t layer = 0;
    std::uint32_t number = 0;  ///< Its id in Tiled.
    bool is_hidden = false;
    MapProperties properties;

    Vec2 center() const { return (least + most) * 0.5F; }

    /// Never for a point or a path.
    bool contains(Vec2 point) const;

    /// Along its points, and for an area back to the first.
    float length() const;

    /// A path's ends hold beyond them. An area's outline goes round and round.
    Vec2 point_at(float distance) const;
};

}  // namespace kiln
