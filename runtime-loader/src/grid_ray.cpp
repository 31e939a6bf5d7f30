// An orthogonal map is crossed as in Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray
// Tracing", 1987. On any other, the ray goes from each cell to the neighbor by whose side it
// leaves.
#include "kiln/grid_ray.h"

#include "stored_cell.h"

namespace kiln {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// A ray's way along one axis of a map.
class Axis {
public:
    Axis(double origin, double direction, std::uint32_t size)
        : origin_(origin), direction_(direction), size_(size), step_(direction < 0 ? -1 : 1) {}

    /// Returns the `t` at which the ray enters the map.
    double entry() const {
        if (direction_ == 0) {
            return origin_ >= 0 && origin_ < size_ ? -kNever : kNever;
        }
        return ((direction_ > 0 ? 0 : size_) - origin_) / direction_;
    }

    void start_at(double t) {
        // The ray has come over the map by now, so rounding must not leave it before the near edge.
        const double least = step_ > 0 ? 0 : -1;
        const double most = least + size_;
        const double near_edge = step_ > 0 ? least : most;
        const double place = t == entry() ? near_edge : std::floor(origin_ + direction_ * t);
        cell_ = static_cast<std::int32_t>(std::clamp(place, least, most));
        if (direction_ != 0) {
            next_ = (cell_ + (step_ > 0 ? 1 : 0) - origin_) / direction_;
            period_ = step_ / direction_;
        }
    }

    /// Moves to the next cell, and returns the `t` at which the ray enters it.
    double advance() {
        const double t = next_;
        cell_ += step_;
        next_ += period_;
        return t;
    }

    double next() const { return next_; }
    std::int32_t cell() const { return cell_; }
    float facing() const { return static_cast<float>(-step_); }
    bool is_on_map() const { return static_cast<std::uint32_t>(cell_) < size_; }

    /// Returns how far into its cell the ray is, from 0 to 1.
    float share_at(double t) const {
        return static_cast<float>(std::clamp(origin_ + direction_ * t - cell_, 0.0, 1.0));
    }

private:
    double origin_;
    double direction_;
    std::uint32_t size_;
    std::int32_t step_;
    std::int32_t cell_ = 0;
    double next_ = kNever;
    double period_ = 0;
};

/// The axis along which the ray came into its cell.
enum class Crossed { kNone, kX, kY };

GridHit make_hit(double t, Axis x, Axis y, Crossed crossed, MapCell cell) {
    GridHit hit{.t = static_cast<float>(t), .place = {x.cell(), y.cell()}, .cell = cell};
    if (crossed == Crossed::kX) {
        hit.normal = {x.facing(), 0};
        hit.along = x.facing() < 0 ? y.share_at(t) : 1 - y.share_at(t);
    } else if (crossed == Crossed::kY) {
        hit.normal = {0, y.facing()};
        hit.along = y.facing() > 0 ? x.share_at(t) : 1 - x.share_at(t);
    }
    return hit;
}

/// Returns when a ray comes within a cell's width of the map, along one axis.
double time_to_come_near(double origin, double direction, double size) {
    if (origin >= -1 && origin <= size + 1) {
        return 0;
    }
    const double distance = origin < 0 ? -1 - origin : size + 1 - origin;
    return distance * direction > 0 ? distance / direction : kNever;
}

/// Where a ray leaves a cell.
struct CellExit {
    double t = kNever;
    std::size_t side = 0;
    Vec2 from;  ///< The start of that side.
    Vec2 edge;
};

CellExit find_exit(const MapProjection& projection, GridPlace place, Vec2 origin, Vec2 direction) {
    CellExit first;
    Vec2 from = projection.vertex_of(place, 0);
    for (std::size_t side = 0; side < projection.side_count(); ++side) {
        const Vec2 to = projection.vertex_of(place, side + 1);
        const Vec2 edge = to - from;
        const auto outward = [&](Vec2 it) { return double{it.x} * edge.y - double{it.y} * edge.x; };
        if (const double speed = outward(direction); speed > 0) {
            const double t = outward(from - origin) / speed;
            first = t < first.t ? CellExit{t, side, from, edge} : first;
        }
        from = to;
    }
    return first;
}

/// Returns a point of a ray. It is clamped, since a double past the range of floats has no float.
Vec2 point_on(Vec2 origin, Vec2 direction, double t) {
    const auto along = [&](double start, double rate) {
        return static_cast<float>(std::clamp(start + rate * t, -1e30, 1e30));
    };
    return {along(origin.x, direction.x), along(origin.y, direction.y)};
}

}  // namespace

MapCell Grid::cell(GridPlace place) const {
    MapCell found = layer_.cell(place.x, place.y);
    const std::uint32_t alternate = found.tile < tiles_.size() ? tiles_[found.tile].alternate : 0;
    if (alternate != 0 && std::ranges::find(switched_, place) != switched_.end()) {
        found.tile = alternate;
    }
    return found;
}

Result<GridHit> Grid::cast_ray(const GridRay& ray) const {
    const bool is_orthogonal = projection_.geometry().orientation == MapOrientation::kOrthogonal;
    return is_orthogonal ? cast_through_squares(ray) : cast_through_outlines(ray);
}

Result<GridHit> Grid::cast_through_outlines(const GridRay& ray) const {
    const Vec2 size = projection_.size();
    const double start = std::max(time_to_come_near(ray.origin.x, ray.direction.x, size.x),
                                  time_to_come_near(ray.origin.y, ray.direction.y, size.y));
    if (!std::isfinite(start + ray.origin.x + ray.origin.y + ray.direction.x + ray.direction.y)) {
        return Error::kNotFound;
    }
    const auto is_near = [&](Vec2 it) {
        return it.x > -2 && it.y > -2 && it.x < size.x + 2 && it.y < size.y + 2;
    };
    const Vec2 origin = point_on(ray.origin, ray.direction, start);
    const double reach = std::min<double>(ray.reach, std::numeric_limits<float>::max());
    GridHit hit{.place = projection_.cell_at(origin)};
    Vec2 point = origin;
    double t = start;
    // A ray needs far fewer steps than this, unless the map's geometry is damaged.
    for (std::uint32_t step = 0; step < 64 * kMaxMapSide && t <= reach && is_near(point); ++step) {
        hit.cell = cell(hit.place);
        if (is_solid(hit.cell)) {
            hit.t = static_cast<float>(t);
            return hit;
        }
        const CellExit exit = find_exit(projection_, hit.place, origin, ray.direction);
        t = std::max(t, start + exit.t);
        point = point_on(origin, ray.direction, exit.t);
        const float along = dot(point - exit.from, exit.edge) / dot(exit.edge, exit.edge);
        hit = {.place = projection_.neighbor_of(hit.place, exit.side),
               .normal = normalized(Vec2{-exit.edge.y, exit.edge.x}),
               .along = std::clamp(along, 0.0F, 1.0F)};
    }
    return Error::kNotFound;
}

Result<GridHit> Grid::cast_through_squares(const GridRay& ray) const {
    Axis x(ray.origin.x, ray.direction.x, layer_.width_);
    Axis y(ray.origin.y, ray.direction.y, layer_.height_);
    double t = std::max({x.entry(), y.entry(), 0.0});
    if (!std::isfinite(t + ray.origin.x + ray.origin.y + ray.direction.x + ray.direction.y)) {
        return Error::kNotFound;
    }
    x.start_at(t);
    y.start_at(t);
    Crossed crossed = t == x.entry() ? Crossed::kX : Crossed::kY;
    crossed = t > 0 ? crossed : Crossed::kNone;
    // A ray that goes nowhere has no next crossing, and so ends too.
    const double reach = std::min<double>(ray.reach, std::numeric_limits<double>::max());
    while (t <= reach && x.is_on_map() && y.is_on_map()) {
        if (layer_.stored_cell(x.cell(), y.cell()) != 0) {
            if (const MapCell found = cell({x.cell(), y.cell()}); is_solid(found)) {
                return make_hit(t, x, y, crossed, found);
            }
        }
        crossed = x.next() < y.next() ? Crossed::kX : Crossed::kY;
        t = crossed == Crossed::kX ? x.advance() : y.advance();
    }
    return Error::kNotFound;
}

}  // namespace kiln
