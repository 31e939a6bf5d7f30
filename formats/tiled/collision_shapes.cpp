#include "formats/tiled/collision_shapes.h"

#include "formats/tiled/geometry.h"
#include "formats/tiled/object_linker.h"
#include "formats/tiled/shapes.h"

namespace kiln::formats::tiled {
namespace {

/// In a tileset with an isometric grid, the shapes lie on one cell at the bottom left of the image.
MapTransform shape_space(const ShapedTile& tile) {
    const Vec2 cell = tile.grid.pair("width", "height");
    if (tile.grid.text("orientation") != "isometric" || cell.x < 1 || cell.y < 1) {
        return {};
    }
    return isometric_transform(cell, {cell.x / 2, tile.pixels.y - cell.y});
}

MapObjectData read_collision_shape(const Element& object, const PropertyTree& shared,
                                   const ShapedTile& tile, Reading& reading) {
    const ObjectSource source(object, reading.documents);
    if (source.shape() == ObjectShape::kTile) {
        object.refuse("it is a tile; draw a rectangle or a polygon in its place");
    }
    MapObjectData shape = source.read("", shared, reading);
    shape.points = source.in_pixels(source.outline(), shape_space(tile));
    for (Vec2& point : shape.points) {
        point = {point.x / tile.pixels.x * tile.size.x, point.y / tile.pixels.y * tile.size.y};
    }
    return shape;
}

}  // namespace

std::vector<MapObjectData> read_collision_shapes(const ShapedTile& tile, Reading& reading) {
    std::vector<MapObjectData> shapes;
    const Element group = tile.tile.child("objectgroup");
    const PropertyTree shared = read_property_tree(group);
    for (const Element& object : group.children("object")) {
        std::optional<MapObjectData> shape;
        reading.omissions.tolerate("a collision shape", [&] {
            shape = read_collision_shape(object, shared, tile, reading);
        });
        if (shape) {
            reading.charge_memory(*shape);
            shapes.push_back(std::move(*shape));
        }
    }
    const ObjectLinker linker(shapes, reading.omissions);
    for (MapObjectData& shape : shapes) {
        make_optional(shape.properties);
        linker.link(shape.properties);
    }
    return shapes;
}

}  // namespace kiln::formats::tiled
