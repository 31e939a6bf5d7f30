#pragma once

#include <span>
#include <string_view>

#include "kiln/collision.h"
#include "kiln/layout/terrain.h"
#include "kiln/pack.h"

namespace kiln {

/// Copies of one scene that are scattered over a terrain. Its name and placements lie in the pack.
class Scatter {
public:
    std::string_view name;  ///< The scene's name.
    SceneId scene;
    std::span<const Placement> placements;

    /// Returns the placements within one chunk, or none for an index out of range.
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

/// A square of `kChunkCells` cells a side, which is drawn at one level of detail.
struct TerrainChunk {
    std::uint32_t column = 0;  ///< The column and row of its first point.
    std::uint32_t row = 0;
    Bounds bounds;

    /// The greatest distance of each level of detail from the true ground, in meters.
    std::array<float, kChunkLevels> errors{};
};

/// A view of a heightfield that starts at X = 0 and Z = 0, in meters with Y up. Each cell is two
/// triangles, which meet on the diagonal along which X and Z both rise. Positions off the edge are
/// clamped to it. The view and what it returns point into the pack, which must outlive them.
class Terrain {
public:
    static constexpr Kind kKind = Kind::kTerrain;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Terrain> open(Bytes entry);

    /// Returns the number of cells along X.
    std::uint32_t columns() const { return header_.columns; }

    /// Returns the number of cells along Z.
    std::uint32_t rows() const { return header_.rows; }

    /// Returns the side of a cell, in meters.
    float spacing() const { return header_.spacing; }

    /// Returns the position of a cell's corner.
    Vec3 point(std::uint32_t column, std::uint32_t row) const;

    /// Returns the unit normal at a cell's corner.
    Vec3 point_normal(std::uint32_t column, std::uint32_t row) const;

    /// Returns the height at a position, exactly on the triangles.
    float height(float x, float z) const;

    /// Returns the unit normal at a position, smoothed across the triangles as for lighting.
    Vec3 normal(float x, float z) const;

    /// Returns the nearest hit from either side, or fails with `kNotFound`. A cell's two triangles
    /// are numbered from twice its index, and cells are numbered row by row.
    Result<Hit> cast_ray(const Ray& ray) const;

    /// Returns the number of chunks along X. Chunks are numbered row by row; see
    /// kiln/terrain_mesh.h.
    std::uint32_t chunk_columns() const { return layout::squares_along(columns(), kChunkCells); }

    /// Returns the number of chunks.
    std::size_t chunk_count() const { return header_.chunks.count; }

    /// Returns a chunk, or an empty one for an index out of range.
    TerrainChunk chunk(std::size_t index) const;

    /// Returns the index of the chunk under a position.
    std::size_t chunk_at(float x, float z) const;

    /// Returns the number of scatters.
    std::size_t scatter_count() const { return header_.scatters.count; }

    /// Returns a scatter, or an empty one for an index out of range.
    Scatter scatter(std::size_t index) const;

    /// Returns the number of clearings.
    std::size_t clearing_count() const { return header_.clearings.count; }

    /// Returns a clearing, or an empty one for an index out of range.
    Clearing clearing(std::size_t index) const;

    /// Returns the clearing with this name in any letter case, or fails with `kNotFound`.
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
    float to_meters(std::uint16_t steps) const {
        return header_.lowest + header_.height_step * static_cast<float>(steps);
    }

    Bytes bytes_;
    layout::TerrainHeader header_;
    std::span<const std::uint16_t> heights_;
};

}  // namespace kiln
