// A terrain is drawn chunk by chunk. A chunk's vertices never change, and its level of detail only
// picks among them, as in de Boer, "Fast Terrain Rendering Using Geometrical MipMapping", 2000.
#pragma once

#include <span>

#include "kiln/terrain.h"

namespace kiln {

inline constexpr std::size_t kChunkVertices = std::size_t{kChunkCells + 1} * (kChunkCells + 1);
inline constexpr std::size_t kMostChunkIndices = std::size_t{kChunkCells} * kChunkCells * 6;

struct TerrainVertex {
    Vec3 position;
    Vec3 normal;
};

/// Fills the caller's array with a chunk's vertices, row by row. Those past the terrain's edge are
/// clamped to it.
void chunk_vertices(const Terrain& terrain, std::size_t chunk,
                    std::span<TerrainVertex, kChunkVertices> vertices);

/// Gives each chunk the coarsest level of detail whose error is at most `tolerance` times its
/// distance from the eye. It fails with `kBufferTooSmall` unless the caller's `levels` has an item
/// for each chunk.
[[nodiscard]] Error choose_levels(const Terrain& terrain, Vec3 eye, float tolerance,
                                  std::span<std::uint8_t> levels);

/// Writes a chunk's triangles, counterclockwise from above, and returns the part of the caller's
/// `indices` that they fill. An edge takes the coarser level of the two chunks that share it, so
/// there are no cracks, whatever the levels are.
std::span<const std::uint16_t> chunk_indices(const Terrain& terrain, std::size_t chunk,
                                             std::span<const std::uint8_t> levels,
                                             std::span<std::uint16_t, kMostChunkIndices> indices);

}  // namespace kiln
