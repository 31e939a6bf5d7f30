#pragma once

#include <span>
#include <string_view>

#include "kiln/collision.h"
#include "kiln/layout/terrain.h"
#include "kiln/pack.h"

namespace kiln {

/// Copies of one scene, strewn over a terrain.
class Scatter {
public:
    std::string_view name;  ///< The scene's.
    SceneId scene;
    std::span<const Placement> placements;

    std::span<const Placement> in_chunk(std::size_t chunk) const;

private:
    friend class Terrain;

    std::span<const std::uint32_t> chunk_ends_;
};

/// A level place on which nothing is scattered.
struct Clearing {
    std::string_view name;
    Vec3 center;
    float radius = 0;
};

struct TerrainChunk {
    std::uint32_t column = 0;  ///< Of its first point.
    std::uint32_t row = 0;
    Bounds bounds;

    /// How far each level of detail strays from the ground, in metres.
    std::array<float, kChunkLevels> errors{};
};

/// A heightfield from X = 0 and Z = 0, in metres with Y up. Each cell is two triangles, which meet
/// on the diagonal along which X and Z both rise. Off its edge, the edge's height holds.
class Terrain {
public:
    static constexpr Kind kKind = Kind::kTerrain;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Terrain> open(Bytes entry);

    /// Of cells.
    std::uint32_t columns() const { return header_.columns; }
    std::uint32_t rows() const { return header_.rows; }
    float spacing() const { return header_.spacing; }

    /// A corner of a cell. One past the edge is the nearest on it.
    Vec3 point(std::uint32_t column, std::uint32_t row) const;
    Vec3 point_normal(std::uint32_t column, std::uint32_t row) const;

    /// Exactly on the triangles.
    float height(float x, float z) const;

    /// Smooth across them, as it is lit.
    Vec3 normal(float x, float z) const;

    /// The nearest hit from either side, or `kNotFound`. A cell's triangles are numbered from
    /// twice its index, row by row.
    Result<Hit> cast_ray(const Ray& ray) const;

    /// Chunks are numbered row by row; see kiln/terrain_mesh.h.
    std::uint32_t chunk_columns() const { return layout::squares_along(columns(), kChunkCells); }
    std::size_t chunk_count() const { return header_.chunks.count; }
    TerrainChunk chunk(std::size_t index) const;
    std::size_t chunk_at(float x, float z) const;

    std::size_t scatter_count() const { return header_.scatters.count; }
    Scatter scatter(std::size_t index) const;

    std::size_t clearing_count() const { return header_.clearings.count; }
    Clearing clearing(std::size_t index) const;
    Result<Clearing> find_clearing(std::string_view name) const;

private:
    class RayCast;

    /// A cell, and how far into it.
    struct Spot {
        std::uint32_t column = 0;
        std::uint32_t row = 0;
        Vec2 share;
    };

    Spot spot_at(float x, float z) const;
    float to_metres(std::uint16_t steps) const {
        return header_.lowest + header_.height_step * static_cast<float>(steps);
    }

    Bytes bytes_;
    layout::TerrainHeader header_;
    std::span<const std::uint16_t> heights_;
};

}  // namespace kiln
