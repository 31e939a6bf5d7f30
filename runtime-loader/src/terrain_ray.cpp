// Goes down a pyramid of height ranges, nearest square first, as in Tevs, Ihrke and Seidel,
// "Maximum Mipmaps for Fast, Accurate, and Scalable Dynamic Height Field Rendering", 2008.
#include "kiln/layout/bounds.h"
#include "kiln/terrain.h"

namespace kiln {
namespace {

/// Squares and triangles overlap by this many cells, or steps of height, so that they leave no gap.
constexpr double kOverlap = 1e-6;

/// One coordinate along a ray.
struct RayCoordinate {
    double start = 0;
    double rate = 0;

    double at(double t) const { return start + rate * t; }
};

/// The times from `first` to `last`.
struct Interval {
    double first = 0;
    double last = 0;

    bool empty() const { return !(first <= last); }

    /// Returns the part in which a coordinate lies between two values.
    Interval within(RayCoordinate line, double least, double most) const {
        least -= kOverlap;
        most += kOverlap;
        if (line.rate == 0) {
            return line.start >= least && line.start <= most ? *this : Interval{1, 0};
        }
        const double one = (least - line.start) / line.rate;
        const double other = (most - line.start) / line.rate;
        return {std::max(first, std::min(one, other)), std::min(last, std::max(one, other))};
    }
};

}  // namespace

class Terrain::RayCast {
public:
    RayCast(const Terrain& terrain, const Ray& ray) : terrain_(terrain), reach_(ray.reach) {
        const layout::TerrainHeader& header = terrain.header_;
        const auto scaled = [](double start, double rate, double unit) {
            return RayCoordinate{start / unit, rate / unit};
        };
        x_ = scaled(ray.origin.x, ray.direction.x, header.spacing);
        z_ = scaled(ray.origin.z, ray.direction.z, header.spacing);
        y_ = scaled(double{ray.origin.y} - header.lowest, ray.direction.y, header.height_step);
    }

    Result<Hit> run() {
        const double sum = x_.at(1) + y_.at(1) + z_.at(1);
        if (std::isfinite(sum) && terrain_.header_.ranges.count > 0) {
            visit(terrain_.header_.ranges.count - 1, 0, 0);
        }
        return hit_;
    }

private:
    void visit(std::uint32_t level, std::uint32_t column, std::uint32_t row) {
        const std::uint32_t side = layout::kRangeCells << level;
        if (column >= terrain_.columns() || row >= terrain_.rows()) {
            return;
        }
        const std::size_t index =
            row / side * layout::squares_along(terrain_.columns(), side) + column / side;
        const layout::HeightRange range =
            item(terrain_.bytes_, item(terrain_.bytes_, terrain_.header_.ranges, level), index);
        if (over(column, row, side).within(y_, range.least, range.most).empty()) {
            return;
        }
        if (level == 0) {
            visit_cells(column, row);
            return;
        }
        const std::uint32_t nearest = (x_.rate < 0 ? 1 : 0) | (z_.rate < 0 ? 2 : 0);
        for (std::uint32_t turn = 0; turn < 4; ++turn) {
            const std::uint32_t quarter = turn ^ nearest;
            visit(level - 1, column + quarter % 2 * side / 2, row + quarter / 2 * side / 2);
        }
    }

    void visit_cells(std::uint32_t first_column, std::uint32_t first_row) {
        const std::uint32_t end_column =
            std::min(first_column + layout::kRangeCells, terrain_.columns());
        const std::uint32_t end_row = std::min(first_row + layout::kRangeCells, terrain_.rows());
        for (std::uint32_t row = first_row; row < end_row; ++row) {
            for (std::uint32_t column = first_column; column < end_column; ++column) {
                if (!over(column, row, 1).empty()) {
                    try_triangle(column, row, 0);
                    try_triangle(column, row, 1);
                }
            }
        }
    }

    Interval over(std::uint32_t column, std::uint32_t row, std::uint32_t side) const {
        return Interval{0, reach_}.within(x_, column, column + side).within(z_, row, row + side);
    }

    /// Half 0 is the one that lies further along X than along Z.
    void try_triangle(std::uint32_t column, std::uint32_t row, std::uint32_t half) {
        const auto steps = [&](std::uint32_t right, std::uint32_t down) -> double {
            return terrain_.heights_[(row + down) * (terrain_.columns() + 1) + column + right];
        };
        const double rise_x = steps(1, half) - steps(0, half);
        const double rise_z = steps(1 - half, 1) - steps(1 - half, 0);
        const RayCoordinate x{x_.start - column, x_.rate};
        const RayCoordinate z{z_.start - row, z_.rate};
        const RayCoordinate above{y_.start - steps(0, 0) - rise_x * x.start - rise_z * z.start,
                                  y_.rate - rise_x * x.rate - rise_z * z.rate};
        const double t = -above.start / above.rate;
        const double longer = half == 0 ? x.at(t) : z.at(t);
        const double shorter = half == 0 ? z.at(t) : x.at(t);
        if (t >= 0 && t <= reach_ && shorter >= -kOverlap && shorter <= longer + kOverlap &&
            longer <= 1 + kOverlap) {
            const float slope = terrain_.header_.height_step / terrain_.spacing();
            const Vec3 normal{static_cast<float>(-rise_x) * slope, 1,
                              static_cast<float>(-rise_z) * slope};
            reach_ = t;
            hit_ = Hit{static_cast<float>(t), normalized(normal),
                       (row * terrain_.columns() + column) * 2 + half};
        }
    }

    const Terrain& terrain_;
    RayCoordinate x_;
    RayCoordinate y_;
    RayCoordinate z_;
    double reach_;
    Result<Hit> hit_ = Error::kNotFound;
};

Result<Hit> Terrain::cast_ray(const Ray& ray) const { return RayCast(*this, ray).run(); }

}  // namespace kiln
