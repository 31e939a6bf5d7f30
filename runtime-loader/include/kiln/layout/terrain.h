#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/vector.h"

namespace kiln {

/// These are in cells. A terrain has one more point than cells along each side.
inline constexpr std::uint32_t kMaxTerrainSide = 8192;
inline constexpr std::uint32_t kChunkCells = 32;

/// Each level of detail has cells of twice the last one's side, up to a whole chunk.
inline constexpr std::uint32_t kChunkLevels = 6;

/// One plant or rock, on the ground.
struct Placement {
    Vec3 position;
    float turn = 0;  ///< About Y, in radians.
    float scale = 1;
};

namespace layout {

/// The lowest and the highest point of a square, in steps of height.
struct HeightRange {
    std::uint16_t least = 0;
    std::uint16_t most = 0;
};

/// The ranges of a terrain's first level each cover this many cells a side. Those of each next
/// level cover twice that, up to one for all.
inline constexpr std::uint32_t kRangeCells = 4;

/// Returns how many squares of `side` cells cover so many cells.
constexpr std::uint32_t squares_along(std::uint32_t cells, std::uint32_t side) {
    return (cells + side - 1) / side;
}

struct ChunkRecord {
    HeightRange range;
    std::array<float, kChunkLevels> errors{};
};

struct ScatterRecord {
    SceneId scene;
    Text name;
    Array<Placement> placements;      ///< Chunk by chunk.
    Array<std::uint32_t> chunk_ends;  ///< Where those of each chunk end.
};

struct ClearingRecord {
    Text name;
    Vec3 center;
    float radius = 0;
};

struct TerrainHeader {
    static constexpr std::size_t kBareSize = 60;

    std::uint32_t columns = 0;  ///< The cells along X, and then along Z.
    std::uint32_t rows = 0;
    float spacing = 1;
    float lowest = 0;
    float height_step = 0;
    Array<std::uint16_t> heights;
    Array<Array<HeightRange>> ranges;
    Array<ChunkRecord> chunks;
    Array<ScatterRecord> scatters;
    Array<ClearingRecord> clearings;
};

static_assert(sizeof(Placement) == 20 && sizeof(ChunkRecord) == 28 && sizeof(ScatterRecord) == 32);
static_assert(sizeof(ClearingRecord) == 24);

}  // namespace layout
}  // namespace kiln
