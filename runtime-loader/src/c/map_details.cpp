#include "kiln/c/map_details.h"

#include "map_bridge.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_OBLIQUE, MapOrientation::kOblique));
static_assert(same(KILN_LEFT_UP, RenderOrder::kLeftUp));
static_assert(same(KILN_BLEND_EXCLUSION, MapBlendMode::kExclusion));
static_assert(same(KILN_MAP_TEXT_JUSTIFY, MapTextAlign::kJustify));
static_assert(same(KILN_PROPERTY_LIST, PropertyType::kList));

namespace {

MapProjection projection_of(const KilnMap* map) { return map_from_c(map).projection(); }

KilnMapTransform map_transform_to_c(const MapTransform& transform) {
    return {to_c(transform.origin), to_c(transform.x_axis), to_c(transform.y_axis)};
}

MapTransform map_transform_from_c(const KilnMapTransform& transform) {
    return {from_c(transform.origin), from_c(transform.x_axis), from_c(transform.y_axis)};
}

}  // namespace

KilnMapDetails kiln_map_details(const KilnMap* map) {
    const TileMap view = map_from_c(map);
    const MapProjection projection = view.projection();
    const MapGeometry& geometry = projection.geometry();
    return {.type = to_c(view.type()),
            .orientation = static_cast<uint32_t>(geometry.orientation),
            .render_order = static_cast<uint32_t>(geometry.render_order),
            .staggers_x = geometry.stagger_axis == StaggerAxis::kX,
            .staggers_even = geometry.stagger_index == StaggerIndex::kEven,
            .side_count = static_cast<uint32_t>(projection.side_count()),
            .size = to_c(projection.size()),
            .origin = to_c(view.origin()),
            .parallax_origin = to_c(view.parallax_origin()),
            .background_color = view.background_color()};
}

KilnVec2 kiln_map_center_of(const KilnMap* map, KilnPlace place) {
    return to_c(projection_of(map).center_of(place_from_c(place)));
}

KilnVec2 kiln_map_corner_of(const KilnMap* map, KilnPlace place) {
    return to_c(projection_of(map).corner_of(place_from_c(place)));
}

KilnPlace kiln_map_cell_at(const KilnMap* map, KilnVec2 position) {
    return place_to_c(projection_of(map).cell_at(from_c(position)));
}

KilnVec2 kiln_map_vertex_of(const KilnMap* map, KilnPlace place, size_t side) {
    return to_c(projection_of(map).vertex_of(place_from_c(place), side));
}

KilnPlace kiln_map_neighbor_of(const KilnMap* map, KilnPlace place, size_t side) {
    return place_to_c(projection_of(map).neighbor_of(place_from_c(place), side));
}

uint32_t kiln_map_draw_order(const KilnMap* map, KilnPlace place) {
    return projection_of(map).draw_order(place_from_c(place));
}

KilnVec2 kiln_to_map(KilnMapTransform transform, KilnVec2 point) {
    return to_c(map_transform_from_c(transform).to_map(from_c(point)));
}

KilnVec2 kiln_from_map(KilnMapTransform transform, KilnVec2 position) {
    return to_c(map_transform_from_c(transform).from_map(from_c(position)));
}

KilnMapTransform kiln_map_grid_transform(const KilnMap* map) {
    return map_transform_to_c(projection_of(map).grid_transform());
}

KilnMapTransform kiln_map_place_tile(const KilnMap* map, KilnMapCell cell, KilnPlace place) {
    const MapCell shown{cell.tile, cell.flips_x, cell.flips_y, cell.flips_diagonally, cell.turns};
    return map_transform_to_c(map_from_c(map).place_tile(shown, place_from_c(place)));
}

KilnMapTransform kiln_map_place_tile_object(const KilnMap* map, const KilnMapObject* object) {
    return map_transform_to_c(map_from_c(map).place_tile(held<MapObject>(object)));
}

KilnTileDetails kiln_map_tile_details(const KilnMap* map, size_t tile) {
    const Tile found = map_from_c(map).tile(tile);
    return {found.shape_count, to_c(found.tileset_type), properties_to_c(found.tileset_properties)};
}

KilnMapObject kiln_map_tile_shape(const KilnMap* map, size_t tile, size_t index) {
    return object_to_c(map_from_c(map).tile_shape(tile, index));
}

KilnLayerDetails kiln_layer_details(const KilnMapLayer* layer) {
    const auto view = held<MapLayer>(layer);
    return {to_c(view.type), static_cast<uint32_t>(view.blend_mode)};
}

KilnObjectDetails kiln_object_details(const KilnMapObject* object) {
    const auto view = held<MapObject>(object);
    return {view.number, view.index, view.opacity, to_c(view.rounding)};
}

KilnMapTextStyle kiln_map_text_style(const KilnMap* map, const KilnMapObject* object) {
    const MapTextStyle style = map_from_c(map).text_style(held<MapObject>(object));
    return {.font_family = to_c(style.font_family),
            .pixel_size = style.pixel_size,
            .color = style.color,
            .align_x = static_cast<uint32_t>(style.align_x),
            .align_y = static_cast<uint32_t>(style.align_y),
            .wraps = style.wraps,
            .is_bold = style.is_bold,
            .is_italic = style.is_italic,
            .is_underlined = style.is_underlined,
            .is_struck_out = style.is_struck_out,
            .has_kerning = style.has_kerning};
}

uint32_t kiln_map_property_type(const KilnMapProperties* properties, size_t index) {
    return static_cast<uint32_t>(held<MapProperties>(properties).at(index).type);
}

KilnError kiln_map_find_item(const KilnMapProperties* properties, const char* list, size_t index,
                             KilnMapProperty* item) {
    const Result<MapProperty> found = held<MapProperties>(properties).find_item(list, index);
    *item = property_to_c(*found);
    return to_c(found.error());
}
