#include "kiln/terrain_mesh.h"

namespace kiln {
namespace {

/// The cells from one vertex to the next: inside a chunk, and along each of its edges.
struct Strides {
    std::uint32_t inner = 1;
    std::uint32_t left = 1;
    std::uint32_t right = 1;
    std::uint32_t top = 1;
    std::uint32_t bottom = 1;

    /// Returns a vertex's index. A vertex that a coarser edge lacks snaps back to the edge's
    /// previous one.
    std::uint16_t vertex(std::uint32_t column, std::uint32_t row) const {
        if (column % kChunkCells == 0) {
            row -= row % (column == 0 ? left : right);
        } else if (row % kChunkCells == 0) {
            column -= column % (row == 0 ? top : bottom);
        }
        return static_cast<std::uint16_t>(row * (kChunkCells + 1) + column);
    }
};

Strides strides_of(const Terrain& terrain, std::size_t chunk,
                   std::span<const std::uint8_t> levels) {
    const auto stride = [&](std::size_t index) {
        return index < levels.size()
                   ? 1U << std::min<std::uint32_t>(levels[index], kChunkLevels - 1)
                   : 1U;
    };
    const auto shared = [&](bool exists, std::size_t other) {
        return std::max(stride(chunk), exists ? stride(other) : 1);
    };
    const std::size_t across = std::max(terrain.chunk_columns(), 1U);
    return {stride(chunk), shared(chunk % across > 0, chunk - 1),
            shared(chunk % across + 1 < across, chunk + 1), shared(chunk >= across, chunk - across),
            shared(chunk + across < terrain.chunk_count(), chunk + across)};
}

float distance_to(const Bounds& bounds, Vec3 point) {
    const auto outside = [](float value, float least, float most) {
        return std::max({least - value, value - most, 0.0F});
    };
    return length(Vec3{outside(point.x, bounds.least.x, bounds.most.x),
                       outside(point.y, bounds.least.y, bounds.most.y),
                       outside(point.z, bounds.least.z, bounds.most.z)});
}

}  // namespace

void chunk_vertices(const Terrain& terrain, std::size_t chunk,
                    std::span<TerrainVertex, kChunkVertices> vertices) {
    const TerrainChunk corner = terrain.chunk(chunk);
    for (std::uint32_t at = 0; at < kChunkVertices; ++at) {
        const std::uint32_t column = corner.column + at % (kChunkCells + 1);
        const std::uint32_t row = corner.row + at / (kChunkCells + 1);
        vertices[at] = {terrain.point(column, row), terrain.point_normal(column, row)};
    }
}

Error choose_levels(const Terrain& terrain, Vec3 eye, float tolerance,
                    std::span<std::uint8_t> levels) {
    if (levels.size() < terrain.chunk_count()) {
        return Error::kBufferTooSmall;
    }
    for (std::size_t index = 0; index < terrain.chunk_count(); ++index) {
        const TerrainChunk chunk = terrain.chunk(index);
        const float allowed = tolerance * distance_to(chunk.bounds, eye);
        std::uint8_t level = 0;
        while (level + 1U < kChunkLevels && chunk.errors[level + 1] <= allowed) {
            ++level;
        }
        levels[index] = level;
    }
    return Error::kNone;
}

std::span<const std::uint16_t> chunk_indices(const Terrain& terrain, std::size_t chunk,
                                             std::span<const std::uint8_t> levels,
                                             std::span<std::uint16_t, kMostChunkIndices> indices) {
    const Strides strides = strides_of(terrain, chunk, levels);
    const std::uint32_t step = strides.inner;
    std::size_t count = 0;
    const auto add = [&](std::uint16_t a, std::uint16_t b, std::uint16_t c) {
        if (a != b && b != c && c != a) {
            indices[count++] = a;
            indices[count++] = b;
            indices[count++] = c;
        }
    };
    for (std::uint32_t row = 0; row < kChunkCells; row += step) {
        for (std::uint32_t column = 0; column < kChunkCells; column += step) {
            const std::uint16_t first = strides.vertex(column, row);
            const std::uint16_t last = strides.vertex(column + step, row + step);
            add(first, last, strides.vertex(column + step, row));
            add(first, strides.vertex(column, row + step), last);
        }
    }
    return indices.first(count);
}

}  // namespace kiln
