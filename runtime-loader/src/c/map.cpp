#include "kiln/c/map.h"

#include "bridge.h"
#include "kiln/grid_ray.h"
#include "kiln/tile_map.h"
#include "map_bridge.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_SHAPE_CAPSULE, ObjectShape::kCapsule));

namespace {

KilnMapLayer layer_to_c(const MapLayer& layer) {
    const KilnMapLayer facts{.name = to_c(layer.name),
                             .offset = to_c(layer.offset),
                             .parallax = to_c(layer.parallax),
                             .opacity = layer.opacity,
                             .tint = layer.tint,
                             .has_tiles = layer.has_tiles(),
                             .is_hidden = layer.is_hidden,
                             .repeats_x = layer.repeats_x,
                             .repeats_y = layer.repeats_y,
                             .properties = properties_to_c(layer.properties)};
    return holding(facts, layer);
}

Grid grid_from_c(const KilnGrid* grid) {
    return {map_from_c(grid->map), held<MapLayer>(grid->layer),
            span_of<GridPlace>(grid->switched, grid->switched_count)};
}

}  // namespace

KilnMapProperty kiln_map_property(const KilnMapProperties* properties, size_t index) {
    return property_to_c(held<MapProperties>(properties).at(index));
}

KilnError kiln_map_find_property(const KilnMapProperties* properties, const char* name,
                                 KilnMapProperty* property) {
    const Result<MapProperty> found = held<MapProperties>(properties).find(name);
    *property = property_to_c(*found);
    return to_c(found.error());
}

KilnError kiln_map_open(KilnEntry entry, KilnMap* map) {
    const Result<TileMap> view = open_view<TileMap>(entry);
    const KilnMap facts{.width = view->width(),
                        .height = view->height(),
                        .cell_pixels = to_c(view->cell_pixels()),
                        .tile_count = view->tile_count(),
                        .layer_count = view->layer_count(),
                        .object_count = view->object_count(),
                        .properties = properties_to_c(view->properties())};
    *map = holding(facts, view ? held<Entry>(&entry).bytes : Bytes());
    return to_c(view.error());
}

KilnTile kiln_map_tile(const KilnMap* map, size_t index) {
    const Tile tile = map_from_c(map).tile(index);
    return {.texture = tile.texture.value,
            .least_uv = to_c(tile.least_uv),
            .most_uv = to_c(tile.most_uv),
            .offset = to_c(tile.offset),
            .size = to_c(tile.size),
            .type = to_c(tile.type),
            .is_solid = tile.is_solid,
            .alternate = tile.alternate,
            .frames = array_of<KilnTileFrame>(tile.frames.data()),
            .frame_count = tile.frames.size(),
            .properties = properties_to_c(tile.properties)};
}

KilnMapLayer kiln_map_layer(const KilnMap* map, size_t index) {
    return layer_to_c(map_from_c(map).layer(index));
}

KilnError kiln_map_find_layer(const KilnMap* map, const char* name, KilnMapLayer* layer) {
    const Result<MapLayer> found = map_from_c(map).find_layer(name);
    *layer = layer_to_c(*found);
    return to_c(found.error());
}

KilnMapCell kiln_grid_cell(const KilnGrid* grid, KilnPlace place) {
    return cell_to_c(grid_from_c(grid).cell(place_from_c(place)));
}

bool kiln_grid_is_solid(const KilnGrid* grid, KilnPlace place) {
    const Grid view = grid_from_c(grid);
    return view.is_solid(view.cell(place_from_c(place)));
}

KilnError kiln_grid_cast_ray(const KilnGrid* grid, KilnVec2 origin, KilnVec2 direction, float reach,
                             KilnGridHit* hit) {
    const Result<GridHit> found =
        grid_from_c(grid).cast_ray({from_c(origin), from_c(direction), reach});
    *hit = {.t = found->t,
            .place = place_to_c(found->place),
            .cell = cell_to_c(found->cell),
            .normal = to_c(found->normal),
            .along = found->along};
    return to_c(found.error());
}

KilnMapObject kiln_map_object(const KilnMap* map, size_t index) {
    return object_to_c(map_from_c(map).object(index));
}

KilnError kiln_map_find_object(const KilnMap* map, const char* name, KilnMapObject* object) {
    const Result<MapObject> found = map_from_c(map).find_object(name);
    *object = object_to_c(*found);
    return to_c(found.error());
}

size_t kiln_map_find_objects(const KilnMap* map, KilnVec2 least, KilnVec2 most, uint32_t* indices,
                             size_t count) {
    return map_from_c(map).find_objects(from_c(least), from_c(most), {indices, count});
}

bool kiln_object_contains(const KilnMapObject* object, KilnVec2 point) {
    return held<MapObject>(object).contains(from_c(point));
}

float kiln_object_length(const KilnMapObject* object) { return held<MapObject>(object).length(); }

KilnVec2 kiln_object_point_at(const KilnMapObject* object, float distance) {
    return to_c(held<MapObject>(object).point_at(distance));
}
