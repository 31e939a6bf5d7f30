#include "harness.h"

static KilnMap mine;
static KilnMapLayer walls;
static KilnTerrain valley;

static KilnGrid open_mine(void) {
    CHECK_OK(kiln_map_open(sample_entry(KILN_MAP, "maps/mine"), &mine));
    CHECK_OK(kiln_map_find_layer(&mine, "walls", &walls));
    return (KilnGrid){.map = &mine, .layer = &walls};
}

static void open_valley(void) {
    CHECK_OK(kiln_terrain_open(sample_entry(KILN_TERRAIN, "maps/valley"), &valley));
}

static void a_map_has_layers_of_cells_that_name_textures(void) {
    const KilnGrid grid = open_mine();
    CHECK(mine.width == 23 && mine.height == 15 && mine.cell_pixels.x == 256);
    CHECK(walls.has_tiles && is_text(kiln_map_layer(&mine, 1).name, "things"));
    const KilnTile stairs = kiln_map_tile(&mine, kiln_grid_cell(&grid, (KilnPlace){0, 2}).tile);
    CHECK(stairs.texture == kiln_id("walls/stairs") && stairs.is_solid);
    CHECK(kiln_grid_cell(&grid, (KilnPlace){1, 2}).tile == 0);
}

static void a_ray_stops_at_a_door_until_it_is_open(void) {
    KilnGrid grid = open_mine();
    const KilnPlace door = {16, 7};
    const KilnVec2 eye = {16.5F, 8.5F};
    const KilnVec2 north = {0, -1};
    KilnGridHit hit;
    CHECK_OK(kiln_grid_cast_ray(&grid, eye, north, INFINITY, &hit));
    CHECK(hit.place.x == 16 && hit.place.y == 7 && hit.normal.y == 1 &&
          kiln_grid_is_solid(&grid, door));
    CHECK_NEAR(hit.t, 0.5);

    grid.switched = &door;
    grid.switched_count = 1;
    CHECK_OK(kiln_grid_cast_ray(&grid, eye, north, INFINITY, &hit));
    CHECK(hit.place.y == 0 && !kiln_grid_is_solid(&grid, door));
}

static void objects_are_found_by_name_or_place(void) {
    open_mine();
    KilnMapObject start;
    CHECK_OK(kiln_map_find_object(&mine, "start", &start));
    CHECK(start.shape == KILN_SHAPE_POINT && start.points[0].x == 1.5F &&
          start.points[0].y == 2.5F);

    uint32_t index = 0;
    CHECK(kiln_map_find_objects(&mine, (KilnVec2){14, 1}, (KilnVec2){15, 2}, &index, 1) == 1);
    const KilnMapObject coin = kiln_map_object(&mine, index);
    KilnMapProperty worth;
    CHECK_OK(kiln_map_find_property(&coin.properties, "worth", &worth));
    CHECK(is_text(coin.type, "coin") && worth.number == 5 && coin.properties.count == 1);
    CHECK(kiln_map_property_type(&coin.properties, 0) == KILN_PROPERTY_INTEGER);
    CHECK(is_text(kiln_map_property(&coin.properties, 0).name, "worth"));
}

static void an_area_has_an_inside_and_an_outline(void) {
    open_mine();
    uint32_t index = 0;
    CHECK(kiln_map_find_objects(&mine, (KilnVec2){0, 2}, (KilnVec2){1, 3}, &index, 1) == 1);
    const KilnMapObject way_out = kiln_map_object(&mine, index);
    CHECK(kiln_object_contains(&way_out, (KilnVec2){1, 2}) &&
          !kiln_object_contains(&way_out, (KilnVec2){2, 2}));
    CHECK_NEAR(kiln_object_length(&way_out), 8);
    CHECK_NEAR(kiln_object_point_at(&way_out, 3).y, 2.5);
}

static void cells_and_positions_convert_both_ways(void) {
    const KilnGrid grid = open_mine();
    const KilnPlace place = {0, 2};
    const KilnMapDetails details = kiln_map_details(&mine);
    CHECK(details.orientation == KILN_ORTHOGONAL && details.side_count == 4 &&
          details.size.x == 23);
    CHECK(kiln_map_center_of(&mine, place).y == 2.5F && kiln_map_corner_of(&mine, place).y == 2);
    CHECK(kiln_map_cell_at(&mine, (KilnVec2){-0.5F, 2.9F}).x == -1);
    CHECK(kiln_map_vertex_of(&mine, place, 2).y == 3 &&
          kiln_map_neighbor_of(&mine, place, 2).y == 3);
    CHECK(kiln_map_draw_order(&mine, place) == 2 * 23 &&
          kiln_map_grid_transform(&mine).y_axis.y == 1);
    const KilnMapTransform tile = kiln_map_place_tile(&mine, kiln_grid_cell(&grid, place), place);
    CHECK(kiln_to_map(tile, (KilnVec2){1, 1}).y == 3 &&
          kiln_from_map(tile, (KilnVec2){1, 3}).y == 1);
}

static void details_that_a_map_does_not_set_have_tileds_defaults(void) {
    open_mine();
    const KilnMapObject object = kiln_map_object(&mine, 1);
    CHECK(kiln_object_details(&object).opacity == 1 && kiln_object_details(&object).index == 1);
    CHECK(is_text(kiln_map_text_style(&mine, &object).font_family, "sans-serif"));
    CHECK(kiln_layer_details(&walls).blend_mode == KILN_BLEND_NORMAL);
    CHECK(kiln_map_tile_details(&mine, 1).shape_count == 0 &&
          kiln_map_tile_shape(&mine, 1, 0).point_count == 0);
    KilnMapProperty item;
    CHECK(kiln_map_find_item(&object.properties, "loot", 0, &item) == KILN_NOT_FOUND);
}

static void a_clearing_is_level_and_a_ray_finds_its_height(void) {
    open_valley();
    CHECK(valley.columns == 192 && valley.spacing == 1.5F && valley.clearing_count == 4);
    KilnClearing ford;
    CHECK_OK(kiln_terrain_find_clearing(&valley, "ford", &ford));
    CHECK(ford.center.x == 150 && ford.center.z == 170 && ford.radius == 8);
    CHECK(is_text(kiln_terrain_clearing(&valley, 0).name, "camp"));
    CHECK_NEAR(kiln_terrain_height(&valley, 151, 171), ford.center.y);
    CHECK_NEAR(kiln_terrain_normal(&valley, 151, 171).y, 1);

    KilnHit hit;
    CHECK_OK(kiln_terrain_cast_ray(&valley, (KilnRay){{151, 50, 171}, {0, -1, 0}, INFINITY}, &hit));
    CHECK_NEAR(50 - hit.t, ford.center.y);
}

static void what_is_scattered_stands_on_the_ground_of_one_chunk(void) {
    open_valley();
    const KilnScatter pines = kiln_terrain_scatter(&valley, 0);
    CHECK(pines.scene == kiln_id("plants/pine") && pines.placement_count > 0);
    const KilnVec3 foot = pines.placements[pines.placement_count - 1].position;
    CHECK_NEAR(foot.y, kiln_terrain_height(&valley, foot.x, foot.z));
    size_t count = 0;
    for (size_t chunk = 0; chunk < valley.chunk_count; ++chunk) {
        count += kiln_terrain_scatter_in(&valley, 0, chunk).placement_count;
    }
    CHECK(count == pines.placement_count);
}

static void a_chunk_has_fewer_triangles_from_afar(void) {
    static KilnTerrainVertex vertices[KILN_CHUNK_VERTICES];
    static uint16_t indices[KILN_MOST_CHUNK_INDICES];
    uint8_t levels[6 * 6] = {0};
    open_valley();
    kiln_chunk_vertices(&valley, 1, vertices);
    CHECK(vertices[0].position.x == 48 && vertices[KILN_CHUNK_VERTICES - 1].position.z == 48);
    CHECK(kiln_chunk_bounds(&valley, 1).most.x == 96);
    CHECK(kiln_chunk_indices(&valley, 1, levels, COUNT(levels), indices) == COUNT(indices));
    CHECK_OK(kiln_choose_levels(&valley, (KilnVec3){0, 1e6F, 0}, 0.01F, levels, COUNT(levels)));
    CHECK(kiln_chunk_indices(&valley, 1, levels, COUNT(levels), indices) == 6);
}

void test_levels(void) {
    RUN(a_map_has_layers_of_cells_that_name_textures);
    RUN(a_ray_stops_at_a_door_until_it_is_open);
    RUN(objects_are_found_by_name_or_place);
    RUN(an_area_has_an_inside_and_an_outline);
    RUN(cells_and_positions_convert_both_ways);
    RUN(details_that_a_map_does_not_set_have_tileds_defaults);
    RUN(a_clearing_is_level_and_a_ray_finds_its_height);
    RUN(what_is_scattered_stands_on_the_ground_of_one_chunk);
    RUN(a_chunk_has_fewer_triangles_from_afar);
}
