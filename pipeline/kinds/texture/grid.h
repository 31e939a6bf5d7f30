#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "pipeline/kinds/texture/layers.h"

namespace kiln::pipeline {

/// Cells of one size, which lie in rows from the top left of an image.
struct Grid {
    Extent cell;
    std::uint32_t margin = 0;
    std::uint32_t spacing = 0;

    /// Returns how many whole cells of this length lie along a side of the image.
    std::uint32_t count_along(std::uint32_t side, std::uint32_t length) const {
        return side < margin + length ? 0 : (side - margin + spacing) / (length + spacing);
    }
    std::uint32_t columns(Extent image) const { return count_along(image.width, cell.width); }
    std::uint32_t rows(Extent image) const { return count_along(image.height, cell.height); }

    std::uint32_t left(std::uint32_t column) const {
        return margin + column * (cell.width + spacing);
    }
    std::uint32_t top(std::uint32_t row) const { return margin + row * (cell.height + spacing); }
};

/// Throws `FormatError` unless the image holds at least one cell.
void check_grid_fits(const Grid& grid, Extent image);

/// Returns a copy of one cell.
template <class P>
formats::BasicImage<P> cut_cell(const formats::BasicImage<P>& image, const Grid& grid,
                                std::uint32_t column, std::uint32_t row) {
    auto cell = formats::make_image<P>(grid.cell.width, grid.cell.height);
    for (std::uint32_t y = 0; y < cell.height; ++y) {
        std::ranges::copy(image.row(grid.top(row) + y).subspan(grid.left(column), cell.width),
                          cell.row(y).begin());
    }
    return cell;
}

/// Returns copies of all cells, row by row.
template <class P>
std::vector<formats::BasicImage<P>> cut_cells(const formats::BasicImage<P>& image,
                                              const Grid& grid) {
    check_grid_fits(grid, extent_of(image));
    std::vector<formats::BasicImage<P>> cells;
    for (std::uint32_t row = 0; row < grid.rows(extent_of(image)); ++row) {
        for (std::uint32_t column = 0; column < grid.columns(extent_of(image)); ++column) {
            cells.push_back(cut_cell(image, grid, column, row));
        }
    }
    return cells;
}

/// The first and the last of some texels in a row or a column.
struct TexelRange {
    int first = 0;
    int last = 0;
};

/// Gives each column and each row of a mip the texels of the previous level that it may be filtered
/// from.
struct MipBounds {
    std::vector<TexelRange> columns;
    std::vector<TexelRange> rows;
};

/// Returns the bounds that keep the cells of all these grids apart, from mip 1 on. They end before
/// the first mip in which one texel would cover parts of two cells.
std::vector<MipBounds> bounds_of_cells(Extent image, std::span<const Grid> grids);

}  // namespace kiln::pipeline
