#include "kiln/terrain.h"

#include "kiln/layout/header.h"

namespace kiln {
namespace {

using layout::squares_along;

bool ranges_are_valid(Bytes entry, const layout::TerrainHeader& header) {
    std::uint32_t side = layout::kRangeCells;
    std::size_t count = 0;
    for (const layout::Array<layout::HeightRange> level : view(entry, header.ranges)) {
        const bool was_whole = count == 1;
        count = std::size_t{squares_along(header.columns, side)} * squares_along(header.rows, side);
        if (was_whole || view(entry, level).size() != count) {
            return false;
        }
        side *= 2;
    }
    return count == 1;
}

bool is_valid(Bytes entry, const layout::TerrainHeader& header) {
    const auto is_side = [](std::uint32_t cells) { return cells > 0 && cells <= kMaxTerrainSide; };
    return is_side(header.columns) && is_side(header.rows) && header.spacing > 0 &&
           all_fit(entry, header.heights, header.chunks, header.scatters, header.clearings) &&
           header.heights.count == (header.columns + 1) * (header.rows + 1) &&
           header.chunks.count == squares_along(header.columns, kChunkCells) *
                                      squares_along(header.rows, kChunkCells) &&
           ranges_are_valid(entry, header);
}

}  // namespace

std::span<const Placement> Scatter::in_chunk(std::size_t chunk) const {
    if (chunk >= chunk_ends_.size()) {
        return {};
    }
    const std::size_t end = std::min<std::size_t>(chunk_ends_[chunk], placements.size());
    const std::size_t start = chunk > 0 ? chunk_ends_[chunk - 1] : 0;
    return placements.first(end).subspan(std::min(start, end));
}

Result<Terrain> Terrain::open(Bytes entry) {
    const auto header = layout::read_header<layout::TerrainHeader>(entry);
    if (!header) {
        return header.error();
    }
    Terrain terrain;
    terrain.bytes_ = entry;
    terrain.header_ = *header;
    terrain.heights_ = view(entry, header->heights);
    return is_valid(entry, *header) ? Result(terrain) : Error::kDamaged;
}

Vec3 Terrain::point(std::uint32_t column, std::uint32_t row) const {
    column = std::min(column, columns());
    row = std::min(row, rows());
    const std::uint16_t steps = heights_.empty() ? 0 : heights_[row * (columns() + 1) + column];
    return {static_cast<float>(column) * spacing(), to_meters(steps),
            static_cast<float>(row) * spacing()};
}

Vec3 Terrain::point_normal(std::uint32_t column, std::uint32_t row) const {
    column = std::min(column, columns());
    row = std::min(row, rows());
    const Vec3 across = point(column + 1, row) - point(std::max(column, 1U) - 1, row);
    const Vec3 along = point(column, row + 1) - point(column, std::max(row, 1U) - 1);
    return normalized(cross(along, across));
}

Terrain::Spot Terrain::spot_at(float x, float z) const {
    const auto in_cells = [&](float meters, std::uint32_t cells) {
        return std::fmin(std::fmax(meters / spacing(), 0.0F), static_cast<float>(cells));
    };
    const auto cell_at = [](float place, std::uint32_t cells) {
        return std::min(static_cast<std::uint32_t>(place), std::max(cells, 1U) - 1);
    };
    const Vec2 place{in_cells(x, columns()), in_cells(z, rows())};
    const std::uint32_t column = cell_at(place.x, columns());
    const std::uint32_t row = cell_at(place.y, rows());
    return {column, row, place - Vec2{static_cast<float>(column), static_cast<float>(row)}};
}

float Terrain::height(float x, float z) const {
    const auto [column, row, share] = spot_at(x, z);
    const float first = point(column, row).y;
    const float middle = share.x > share.y ? point(column + 1, row).y : point(column, row + 1).y;
    const float last = point(column + 1, row + 1).y;
    return first + (middle - first) * std::max(share.x, share.y) +
           (last - middle) * std::min(share.x, share.y);
}

Vec3 Terrain::normal(float x, float z) const {
    const Spot spot = spot_at(x, z);
    const auto in_row = [&](std::uint32_t row) {
        return point_normal(spot.column, row) * (1 - spot.share.x) +
               point_normal(spot.column + 1, row) * spot.share.x;
    };
    return normalized(in_row(spot.row) * (1 - spot.share.y) + in_row(spot.row + 1) * spot.share.y);
}

TerrainChunk Terrain::chunk(std::size_t index) const {
    if (index >= chunk_count()) {
        return {};
    }
    const layout::ChunkRecord record = item(bytes_, header_.chunks, index);
    const std::uint32_t column = static_cast<std::uint32_t>(index) % chunk_columns() * kChunkCells;
    const std::uint32_t row = static_cast<std::uint32_t>(index) / chunk_columns() * kChunkCells;
    Bounds bounds{point(column, row), point(column + kChunkCells, row + kChunkCells)};
    bounds.least.y = to_meters(record.range.least);
    bounds.most.y = to_meters(record.range.most);
    return {column, row, bounds, record.errors};
}

std::size_t Terrain::chunk_at(float x, float z) const {
    const Spot spot = spot_at(x, z);
    return spot.row / kChunkCells * chunk_columns() + spot.column / kChunkCells;
}

Scatter Terrain::scatter(std::size_t index) const {
    const layout::ScatterRecord record = item(bytes_, header_.scatters, index);
    Scatter found;
    found.name = view_text(bytes_, record.name);
    found.scene = record.scene;
    found.placements = view(bytes_, record.placements);
    found.chunk_ends_ = view(bytes_, record.chunk_ends);
    return found;
}

Clearing Terrain::clearing(std::size_t index) const {
    const layout::ClearingRecord record = item(bytes_, header_.clearings, index);
    return {view_text(bytes_, record.name), record.center, record.radius};
}

Result<Clearing> Terrain::find_clearing(std::string_view name) const {
    for (std::size_t index = 0; index < clearing_count(); ++index) {
        if (const Clearing found = clearing(index); hash_name(found.name) == hash_name(name)) {
            return found;
        }
    }
    return Error::kNotFound;
}

}  // namespace kiln
