#include "kiln/map_projection.h"

#include <array>

namespace kiln {
namespace {

/// Rounds down. Any float gives a cell whose neighbors can still be counted.
std::int32_t cell_index(float cells) {
    constexpr float kFarthest = 1 << 30;
    return static_cast<std::int32_t>(
        std::floor(std::fmin(std::fmax(cells, -kFarthest), kFarthest)));
}

Vec2 as_vector(GridPlace place) {
    return {static_cast<float>(place.x), static_cast<float>(place.y)};
}

bool is_staggered(const MapGeometry& geometry) {
    return geometry.orientation == MapOrientation::kStaggered ||
           geometry.orientation == MapOrientation::kHexagonal;
}

/// The cells of a staggered or hexagonal map. A staggered cell is a hexagon with two sides of no
/// length. All is worked out for shifted rows, and X and Y change places for shifted columns.
class HexGrid {
public:
    explicit HexGrid(const MapGeometry& geometry)
        : is_transposed_(geometry.stagger_axis == StaggerAxis::kX),
          shifts_even_(geometry.stagger_index == StaggerIndex::kEven),
          cell_(transposed(geometry.cell_size)),
          side_(geometry.hex_side) {}

    bool is_shifted(std::int32_t row) const { return (row % 2 == 0) == shifts_even_; }

    Vec2 size(GridPlace count) const {
        const Vec2 cells = as_vector(transposed(count));
        const float overhang = cells.y > 1 || shifts_even_ ? cell_.x / 2 : 0;
        return transposed(Vec2{cells.x * cell_.x + overhang, cells.y * row_step() + cap_height()});
    }

    Vec2 corner_of(GridPlace place) const {
        const GridPlace cell = transposed(place);
        const Vec2 steps = as_vector(cell);
        return transposed(Vec2{steps.x * cell_.x + shift_of(cell.y), steps.y * row_step()});
    }

    GridPlace cell_at(Vec2 position) const {
        const Vec2 point = transposed(position);
        const auto in_row = [&](std::int32_t row) {
            return transposed(GridPlace{cell_index((point.x - shift_of(row)) / cell_.x), row});
        };
        const std::int32_t row = cell_index(point.y / row_step());
        const Vec2 within = point - transposed(corner_of(in_row(row)));
        // Beside a cell's pointed cap lie the cells of the row above.
        const float cap_edge = cap_height() * std::abs(2 * within.x / cell_.x - 1);
        return in_row(within.y < cap_edge ? row - 1 : row);
    }

    /// Returns a vertex, from the cell's center.
    Vec2 vertex(std::size_t side, std::size_t side_count) const {
        const Vec2 half = cell_ * 0.5F;
        // The second half of the outline mirrors the first about the center.
        const std::array<Vec2, 3> first_half{
            {{0, -half.y}, {half.x, -side_ / 2}, {half.x, side_ / 2}}};
        const std::size_t index = is_transposed_ ? (side_count - side) % side_count : side;
        const Vec2 found = first_half[index % (side_count / 2)];
        return transposed(index < side_count / 2 ? found : found * -1);
    }

private:
    template <class Pair>
    Pair transposed(Pair pair) const {
        return is_transposed_ ? Pair{pair.y, pair.x} : pair;
    }

    float shift_of(std::int32_t row) const { return is_shifted(row) ? cell_.x / 2 : 0; }
    float row_step() const { return (cell_.y + side_) / 2; }
    float cap_height() const { return (cell_.y - side_) / 2; }

    bool is_transposed_;
    bool shifts_even_;
    Vec2 cell_;
    float side_;
};

}  // namespace

Vec2 MapTransform::from_map(Vec2 position) const {
    const auto area = [](Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; };
    const Vec2 away = position - origin;
    return {area(away, y_axis) / area(x_axis, y_axis), area(x_axis, away) / area(x_axis, y_axis)};
}

MapTransform MapProjection::grid_transform() const {
    MapTransform grid;
    if (geometry_.orientation == MapOrientation::kIsometric) {
        grid = {.x_axis = {0.5F, 0.5F}, .y_axis = {-0.5F, 0.5F}};
    } else if (geometry_.orientation == MapOrientation::kOblique) {
        grid = {.x_axis = {1, geometry_.skew.y}, .y_axis = {geometry_.skew.x, 1}};
    }
    // Rows that lean left, and columns that lean up, must not reach past position 0.
    grid.origin = {std::max(0.0F, -grid.y_axis.x) * static_cast<float>(height_),
                   std::max(0.0F, -grid.x_axis.y) * static_cast<float>(width_)};
    return grid;
}

Vec2 MapProjection::size() const {
    const GridPlace count{static_cast<std::int32_t>(width_), static_cast<std::int32_t>(height_)};
    if (is_staggered(geometry_)) {
        return HexGrid(geometry_).size(count);
    }
    const MapTransform grid = grid_transform();
    const auto extent = [](Vec2 axis) { return Vec2{std::abs(axis.x), std::abs(axis.y)}; };
    return extent(grid.x_axis) * as_vector(count).x + extent(grid.y_axis) * as_vector(count).y;
}

Vec2 MapProjection::center_of(GridPlace place) const {
    if (is_staggered(geometry_)) {
        return HexGrid(geometry_).corner_of(place) + geometry_.cell_size * 0.5F;
    }
    return grid_transform().to_map(as_vector(place) + Vec2{0.5F, 0.5F});
}

Vec2 MapProjection::corner_of(GridPlace place) const {
    if (is_staggered(geometry_)) {
        return HexGrid(geometry_).corner_of(place);
    }
    if (geometry_.orientation == MapOrientation::kIsometric) {
        return center_of(place) - Vec2{0.5F, 0.5F};
    }
    // A tile stands on its cell's bottom left corner.
    return grid_transform().to_map(as_vector(place) + Vec2{0, 1}) - Vec2{0, 1};
}

GridPlace MapProjection::cell_at(Vec2 position) const {
    if (is_staggered(geometry_)) {
        return HexGrid(geometry_).cell_at(position);
    }
    const Vec2 cells = grid_transform().from_map(position);
    return {cell_index(cells.x), cell_index(cells.y)};
}

std::size_t MapProjection::side_count() const {
    return is_staggered(geometry_) && geometry_.hex_side > 0 ? 6 : 4;
}

Vec2 MapProjection::vertex_of(GridPlace place, std::size_t side) const {
    side %= side_count();
    if (is_staggered(geometry_)) {
        return center_of(place) + HexGrid(geometry_).vertex(side, side_count());
    }
    constexpr std::array<Vec2, 4> kSquare{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    return grid_transform().to_map(as_vector(place) + kSquare[side]);
}

GridPlace MapProjection::neighbor_of(GridPlace place, std::size_t side) const {
    // The middle of a side lies halfway between the centers of the two cells that share it.
    return cell_at(vertex_of(place, side) + vertex_of(place, side + 1) - center_of(place));
}

std::uint32_t MapProjection::draw_order(GridPlace place) const {
    auto column = static_cast<std::uint32_t>(place.x);
    auto row = static_cast<std::uint32_t>(place.y);
    if (geometry_.orientation == MapOrientation::kIsometric) {
        row += column;
    } else if (is_staggered(geometry_) && geometry_.stagger_axis == StaggerAxis::kX) {
        row = 2 * row + (HexGrid(geometry_).is_shifted(place.x) ? 1 : 0);
    }
    const RenderOrder order = geometry_.render_order;
    if (order == RenderOrder::kLeftDown || order == RenderOrder::kLeftUp) {
        column = width_ - 1 - column;
    }
    if (order == RenderOrder::kRightUp || order == RenderOrder::kLeftUp) {
        row = height_ - 1 - row;
    }
    return row * width_ + column;
}

}  // namespace kiln
