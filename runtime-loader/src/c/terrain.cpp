#include "kiln/c/terrain.h"

#include "bridge.h"
#include "kiln/terrain.h"
#include "kiln/terrain_mesh.h"

using namespace kiln;
using namespace kiln::c;

static_assert(KILN_CHUNK_VERTICES == kChunkVertices &&
              KILN_MOST_CHUNK_INDICES == kMostChunkIndices);

namespace {

KilnScatter scatter_to_c(SceneId scene, std::span<const Placement> placements) {
    return {scene.value, array_of<KilnPlacement>(placements.data()), placements.size()};
}

KilnClearing clearing_to_c(const Clearing& clearing) {
    return {to_c(clearing.name), to_c(clearing.center), clearing.radius};
}

}  // namespace

KilnError kiln_terrain_open(KilnEntry entry, KilnTerrain* terrain) {
    const Result<Terrain> view = open_view<Terrain>(entry);
    const KilnTerrain facts{.columns = view->columns(),
                            .rows = view->rows(),
                            .spacing = view->spacing(),
                            .chunk_count = view->chunk_count(),
                            .scatter_count = view->scatter_count(),
                            .clearing_count = view->clearing_count()};
    *terrain = holding(facts, *view);
    return to_c(view.error());
}

float kiln_terrain_height(const KilnTerrain* terrain, float x, float z) {
    return held<Terrain>(terrain).height(x, z);
}

KilnVec3 kiln_terrain_normal(const KilnTerrain* terrain, float x, float z) {
    return to_c(held<Terrain>(terrain).normal(x, z));
}

KilnError kiln_terrain_cast_ray(const KilnTerrain* terrain, KilnRay ray, KilnHit* hit) {
    const Result<Hit> found = held<Terrain>(terrain).cast_ray(from_c(ray));
    *hit = to_c(*found);
    return to_c(found.error());
}

KilnScatter kiln_terrain_scatter(const KilnTerrain* terrain, size_t index) {
    const Scatter scatter = held<Terrain>(terrain).scatter(index);
    return scatter_to_c(scatter.scene, scatter.placements);
}

KilnScatter kiln_terrain_scatter_in(const KilnTerrain* terrain, size_t index, size_t chunk) {
    const Scatter scatter = held<Terrain>(terrain).scatter(index);
    return scatter_to_c(scatter.scene, scatter.in_chunk(chunk));
}

KilnClearing kiln_terrain_clearing(const KilnTerrain* terrain, size_t index) {
    return clearing_to_c(held<Terrain>(terrain).clearing(index));
}

KilnError kiln_terrain_find_clearing(const KilnTerrain* terrain, const char* name,
                                     KilnClearing* clearing) {
    const Result<Clearing> found = held<Terrain>(terrain).find_clearing(name);
    *clearing = clearing_to_c(*found);
    return to_c(found.error());
}

KilnBounds kiln_chunk_bounds(const KilnTerrain* terrain, size_t chunk) {
    return to_c(held<Terrain>(terrain).chunk(chunk).bounds);
}

void kiln_chunk_vertices(const KilnTerrain* terrain, size_t chunk, KilnTerrainVertex* vertices) {
    const auto room = span_of<TerrainVertex>(vertices, kChunkVertices).first<kChunkVertices>();
    chunk_vertices(held<Terrain>(terrain), chunk, room);
}

KilnError kiln_choose_levels(const KilnTerrain* terrain, KilnVec3 eye, float tolerance,
                             uint8_t* levels, size_t count) {
    return to_c(choose_levels(held<Terrain>(terrain), from_c(eye), tolerance, {levels, count}));
}

size_t kiln_chunk_indices(const KilnTerrain* terrain, size_t chunk, const uint8_t* levels,
                          size_t count, uint16_t* indices) {
    const std::span<uint16_t, kMostChunkIndices> room(indices, kMostChunkIndices);
    return chunk_indices(held<Terrain>(terrain), chunk, {levels, count}, room).size();
}
