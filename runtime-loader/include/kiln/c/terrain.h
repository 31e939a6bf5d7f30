// A heightfield from X = 0 and Z = 0, in metres with Y up.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnTerrain {
    uint32_t columns, rows;  ///< Of cells.
    float spacing;
    size_t chunk_count, scatter_count, clearing_count;
    uint64_t opaque[14];
} KilnTerrain;

KilnError kiln_terrain_open(KilnEntry entry, KilnTerrain* terrain);
float kiln_terrain_height(const KilnTerrain* terrain, float x, float z);
KilnVec3 kiln_terrain_normal(const KilnTerrain* terrain, float x, float z);

/// The nearest hit, or `KILN_NOT_FOUND`.
KilnError kiln_terrain_cast_ray(const KilnTerrain* terrain, KilnRay ray, KilnHit* hit);

typedef struct KilnPlacement {
    KilnVec3 position;
    float turn;  ///< About Y, in radians.
    float scale;
} KilnPlacement;

/// Copies of one scene, strewn over the terrain.
typedef struct KilnScatter {
    KilnId scene;
    const KilnPlacement* placements;
    size_t placement_count;
} KilnScatter;

KilnScatter kiln_terrain_scatter(const KilnTerrain* terrain, size_t index);
KilnScatter kiln_terrain_scatter_in(const KilnTerrain* terrain, size_t index, size_t chunk);

typedef struct KilnClearing {
    KilnText name;
    KilnVec3 center;
    float radius;
} KilnClearing;

KilnClearing kiln_terrain_clearing(const KilnTerrain* terrain, size_t index);
KilnError kiln_terrain_find_clearing(const KilnTerrain* terrain, const char* name,
                                     KilnClearing* clearing);

enum { KILN_CHUNK_VERTICES = 33 * 33, KILN_MOST_CHUNK_INDICES = 32 * 32 * 6 };

typedef struct KilnTerrainVertex {
    KilnVec3 position, normal;
} KilnTerrainVertex;

KilnBounds kiln_chunk_bounds(const KilnTerrain* terrain, size_t chunk);

/// A chunk's vertices never change. Its level of detail only picks among them.
void kiln_chunk_vertices(const KilnTerrain* terrain, size_t chunk,
                         KilnTerrainVertex vertices[KILN_CHUNK_VERTICES]);

/// Gives each chunk the coarsest level whose error is at most `tolerance` times its distance.
KilnError kiln_choose_levels(const KilnTerrain* terrain, KilnVec3 eye, float tolerance,
                             uint8_t* levels, size_t count);

/// Writes triangles that leave no cracks between chunks, and tells how many indices they have.
size_t kiln_chunk_indices(const KilnTerrain* terrain, size_t chunk, const uint8_t* levels,
                          size_t count, uint16_t indices[KILN_MOST_CHUNK_INDICES]);

#ifdef __cplusplus
}
#endif
