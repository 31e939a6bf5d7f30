#include "formats/tiled/tile_sheet.h"

#include <cmath>

namespace kiln::formats::tiled {
namespace {

struct TileCount {
    double columns = 0;
    double rows = 0;

    double total() const { return columns * rows; }
};

TileCount count_tiles(const SheetGrid& grid, Vec2 pixels) {
    const auto along = [&](double side, double tile) {
        return tile >= 1 ? std::floor((side - grid.margin + grid.spacing) / (tile + grid.spacing))
                         : 0;
    };
    return {along(pixels.x, grid.tile_width), along(pixels.y, grid.tile_height)};
}

/// Returns how many columns the image had when the map was painted. When they change, Tiled offers
/// to renumber the tiles, and saves the new size. It does neither for a single row, whose numbers
/// stay right, and a designer may save the map but not its tileset.
double painted_columns(const TileSheet& sheet, TileCount present) {
    const TileCount saved = count_tiles(sheet.grid, sheet.saved_size);
    const bool is_map_newer =
        sheet.gids_in_map == present.total() && present.total() != saved.total();
    return sheet.saved_size.x <= 0 || saved.rows == 1 || is_map_newer ? present.columns
                                                                      : saved.columns;
}

}  // namespace

std::optional<Vec2> corner_of_tile(const TileSheet& sheet, std::uint32_t number) {
    const TileCount present = count_tiles(sheet.grid, sheet.size);
    const double columns = painted_columns(sheet, present);
    if (columns < 1) {
        return std::nullopt;
    }
    const double column = std::fmod(number, columns);
    const double row = std::floor(number / columns);
    if (column >= present.columns || row >= present.rows) {
        return std::nullopt;
    }
    const auto start = [&](double index, double tile) {
        return static_cast<float>(sheet.grid.margin + index * (tile + sheet.grid.spacing));
    };
    return Vec2{start(column, sheet.grid.tile_width), start(row, sheet.grid.tile_height)};
}

}  // namespace kiln::formats::tiled
