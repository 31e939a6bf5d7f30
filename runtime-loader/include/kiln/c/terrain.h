// A heightfield from X = 0 and Z = 0, in meters with Y up.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnTerrain {
    uint32_t columns, rows;  ///< The cells along X and Z.
    float spacing;
    size_t chunk_count, scatter_count, clearing_count;
    uint64_t opaque[14];
} KilnTerrain;

/// Verifies an entry and fills the caller's `terrain`, which points into the pack. It fails as
/// `KilnEntry` describes.
KilnError kiln_terrain_open(KilnEntry entry, KilnTerrain* terrain);

/// Returns the height at a position. One off the edge is clamped to it.
float kiln_terrain_height(const KilnTerrain* terrain, float x, float z);

/// Returns the smooth unit normal at a position. One off the edge is clamped to it.
KilnVec3 kiln_terrain_normal(const KilnTerrain* terrain, float x, float z);

/// Fills `hit` with the nearest hit from either side, or fails with `KILN_NOT_FOUND`.
KilnError kiln_terrain_cast_ray(const KilnTerrain* terrain, KilnRay ray, KilnHit* hit);

typedef struct KilnPlacement {
    KilnVec3 position;
    float turn;  ///< About Y, in radians.
    float scale;
} KilnPlacement;

/// Copies of one scene that are scattered over the terrain.
typedef struct KilnScatter {
    KilnId scene;
    const KilnPlacement* placements;
    size_t placement_count;
} KilnScatter;

/// Returns a scatter, or an empty one for an index out of range. Its placements lie in the pack.
KilnScatter kiln_terrain_scatter(const KilnTerrain* terrain, size_t index);

/// Returns the part of a scatter that is within one chunk. Its placements lie in the pack.
KilnScatter kiln_terrain_scatter_in(const KilnTerrain* terrain, size_t index, size_t chunk);

typedef struct KilnClearing {
    KilnText name;
    KilnVec3 center;
    float radius;
} KilnClearing;

/// Returns a clearing, or an empty one for an index out of range. Its name lies in the pack.
KilnClearing kiln_terrain_clearing(const KilnTerrain* terrain, size_t index);

/// Fills `clearing` with the one of this name in any letter case, or fails with `KILN_NOT_FOUND`.
KilnError kiln_terrain_find_clearing(const KilnTerrain* terrain, const char* name,
                                     KilnClearing* clearing);

enum { KILN_CHUNK_VERTICES = 33 * 33, KILN_MOST_CHUNK_INDICES = 32 * 32 * 6 };

typedef struct KilnTerrainVertex {
    KilnVec3 position, normal;
} KilnTerrainVertex;

/// Returns the box around a chunk, or an empty one for an index out of range.
KilnBounds kiln_chunk_bounds(const KilnTerrain* terrain, size_t chunk);

/// Fills the caller's array with a chunk's vertices. They never change: a level of detail only
/// picks among them.
void kiln_chunk_vertices(const KilnTerrain* terrain, size_t chunk,
                         KilnTerrainVertex vertices[KILN_CHUNK_VERTICES]);

/// Gives each chunk the coarsest level of detail whose error is at most `tolerance` times its
/// distance. It fails with `KILN_BUFFER_TOO_SMALL` unless the caller's `levels` has an item for
/// each chunk.
KilnError kiln_choose_levels(const KilnTerrain* terrain, KilnVec3 eye, float tolerance,
                             uint8_t* levels, size_t count);

/// Fills the caller's array with triangles that leave no cracks between chunks, and returns how
/// many indices it wrote.
size_t kiln_chunk_indices(const KilnTerrain* terrain, size_t chunk, const uint8_t* levels,
                          size_t count, uint16_t indices[KILN_MOST_CHUNK_INDICES]);

#ifdef __cplusplus
}
#endif
