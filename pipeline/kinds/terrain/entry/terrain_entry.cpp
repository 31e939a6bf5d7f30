#include "pipeline/kinds/terrain/entry/terrain_entry.h"

#include <numeric>

#include "formats/pack/entry_builder.h"

namespace kiln::pipeline {
namespace {

using layout::HeightRange;
using layout::squares_along;

class Heights {
public:
    explicit Heights(const TerrainData& terrain)
        : columns(terrain.header.columns), rows(terrain.header.rows), steps_(terrain.heights) {}

    std::uint16_t at(std::uint32_t column, std::uint32_t row) const {
        return steps_[std::min(row, rows) * (columns + 1) + std::min(column, columns)];
    }

    HeightRange range_of(std::uint32_t left, std::uint32_t top, std::uint32_t side) const {
        HeightRange range{UINT16_MAX, 0};
        for (std::uint32_t row = top; row <= std::min(top + side, rows); ++row) {
            for (std::uint32_t column = left; column <= std::min(left + side, columns); ++column) {
                range = {std::min(range.least, at(column, row)),
                         std::max(range.most, at(column, row))};
            }
        }
        return range;
    }

    /// Returns the height of a point in a mesh that has only every `stride`th column and row.
    float coarsely_at(std::uint32_t column, std::uint32_t row, std::uint32_t stride) const {
        const std::uint32_t left = column - column % stride;
        const std::uint32_t top = row - row % stride;
        const auto share = [&](std::uint32_t place, std::uint32_t start, std::uint32_t end) {
            return static_cast<float>(place - start) /
                   static_cast<float>(std::clamp(end - start, 1U, stride));
        };
        const float x = share(column, left, columns);
        const float z = share(row, top, rows);
        const float first = at(left, top);
        const float middle = x > z ? at(left + stride, top) : at(left, top + stride);
        const float last = at(left + stride, top + stride);
        return first + (middle - first) * std::max(x, z) + (last - middle) * std::min(x, z);
    }

    std::uint32_t columns;
    std::uint32_t rows;

private:
    const std::vector<std::uint16_t>& steps_;
};

template <class Make>
auto make_per_square(const Heights& heights, std::uint32_t side, const Make& make) {
    std::vector<decltype(make(0, 0))> made;
    for (std::uint32_t top = 0; top < heights.rows; top += side) {
        for (std::uint32_t left = 0; left < heights.columns; left += side) {
            made.push_back(make(left, top));
        }
    }
    return made;
}

std::vector<layout::Array<HeightRange>> add_ranges(const Heights& heights,
                                                   formats::EntryBuilder& builder) {
    std::vector<layout::Array<HeightRange>> levels;
    for (std::uint32_t side = layout::kRangeCells; levels.empty() || levels.back().count > 1;
         side *= 2) {
        levels.push_back(
            builder.add(make_per_square(heights, side, [&](std::uint32_t left, std::uint32_t top) {
                return heights.range_of(left, top, side);
            })));
    }
    return levels;
}

layout::ChunkRecord make_chunk(const Heights& heights, std::uint32_t left, std::uint32_t top,
                               float height_step) {
    layout::ChunkRecord chunk{heights.range_of(left, top, kChunkCells)};
    for (std::uint32_t level = 1; level < kChunkLevels; ++level) {
        float error = 0;
        for (std::uint32_t row = top; row <= std::min(top + kChunkCells, heights.rows); ++row) {
            for (auto column = left; column <= std::min(left + kChunkCells, heights.columns);
                 ++column) {
                const float drawn = heights.coarsely_at(column, row, 1U << level);
                error =
                    std::max(error, std::abs(drawn - static_cast<float>(heights.at(column, row))));
            }
        }
        chunk.errors[level] = std::max(chunk.errors[level - 1], error * height_step);
    }
    return chunk;
}

layout::ScatterRecord add_scatter(ScatterData scatter, const layout::TerrainHeader& header,
                                  formats::EntryBuilder& builder) {
    const auto chunk_of = [&](const Placement& it) {
        const auto along = [&](float meters, std::uint32_t cells) {
            return std::min(static_cast<std::uint32_t>(meters / header.spacing), cells - 1) /
                   kChunkCells;
        };
        return along(it.position.z, header.rows) * squares_along(header.columns, kChunkCells) +
               along(it.position.x, header.columns);
    };
    std::ranges::stable_sort(scatter.placements, {}, chunk_of);
    std::vector<std::uint32_t> ends(header.chunks.count);
    for (const Placement& placement : scatter.placements) {
        ++ends[chunk_of(placement)];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    return {SceneId(scatter.scene), builder.add(scatter.scene), builder.add(scatter.placements),
            builder.add(ends)};
}

}  // namespace

formats::OwnedEntry terrain_entry(std::string name, const TerrainData& terrain) {
    const Heights heights(terrain);
    auto builder = formats::EntryBuilder::with_header<layout::TerrainHeader>();
    layout::TerrainHeader header = terrain.header;
    header.heights = builder.add(terrain.heights);
    header.ranges = builder.add(add_ranges(heights, builder));
    header.chunks = builder.add(
        make_per_square(heights, kChunkCells, [&](std::uint32_t left, std::uint32_t top) {
            return make_chunk(heights, left, top, header.height_step);
        }));

    std::vector<layout::ScatterRecord> scatters;
    for (const ScatterData& scatter : terrain.scatters) {
        scatters.push_back(add_scatter(scatter, header, builder));
    }
    header.scatters = builder.add(scatters);
    std::vector<layout::ClearingRecord> clearings;
    for (const ClearingData& clearing : terrain.clearings) {
        clearings.push_back({builder.add(clearing.name), clearing.center, clearing.radius});
    }
    header.clearings = builder.add(clearings);
    return builder.finish<Terrain>(std::move(name), header);
}

}  // namespace kiln::pipeline
