// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987.
#include "kiln/grid_ray.h"

namespace kiln {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// A ray's way along one axis of a map.
class Axis {
public:
    Axis(double origin, double direction, double size)
        : origin_(origin), direction_(direction), size_(size), step_(direction < 0 ? -1 : 1) {}

    /// When the ray comes over the map.
    double entry() const {
        if (direction_ == 0) {
            return origin_ >= 0 && origin_ < size_ ? -kNever : kNever;
        }
        return ((direction_ > 0 ? 0 : size_) - origin_) / direction_;
    }

    void start_at(double t) {
        // The ray has come over the map by now, so rounding must not leave it before the near edge.
        const double least = step_ > 0 ? 0 : -1;
        const double most = step_ > 0 ? size_ : size_ - 1;
        const double near_edge = step_ > 0 ? least : most;
        const double place = t == entry() ? near_edge : std::floor(origin_ + direction_ * t);
        cell_ = static_cast<std::int32_t>(std::clamp(place, least, most));
        find_next();
    }

    /// Gives the time of the crossing.
    double advance() {
        const double t = next_;
        cell_ += step_;
        find_next();
        return t;
    }

    double next() const { return next_; }
    std::int32_t cell() const { return cell_; }
    float facing() const { return static_cast<float>(-step_); }
    bool is_on_map() const { return cell_ >= 0 && cell_ < size_; }

    /// How far into its cell the ray is.
    float share_at(double t) const {
        return static_cast<float>(std::clamp(origin_ + direction_ * t - cell_, 0.0, 1.0));
    }

private:
    void find_next() {
        next_ = direction_ == 0 ? kNever : (cell_ + (step_ > 0 ? 1 : 0) - origin_) / direction_;
    }

    double origin_;
    double direction_;
    double size_;
    std::int32_t step_;
    std::int32_t cell_ = 0;
    double next_ = kNever;
};

/// `crossed` is the axis whose line the ray crossed last, if any.
GridHit make_hit(double t, const Axis& x, const Axis& y, const Axis* crossed, MapCell cell) {
    GridHit hit{.t = static_cast<float>(t), .place = {x.cell(), y.cell()}, .cell = cell};
    if (crossed == &x) {
        hit.normal = {x.facing(), 0};
        hit.along = x.facing() < 0 ? y.share_at(t) : 1 - y.share_at(t);
    } else if (crossed == &y) {
        hit.normal = {0, y.facing()};
        hit.along = y.facing() > 0 ? x.share_at(t) : 1 - x.share_at(t);
    }
    return hit;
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
    Axis x(ray.origin.x, ray.direction.x, size_.x);
    Axis y(ray.origin.y, ray.direction.y, size_.y);
    double t = std::max({x.entry(), y.entry(), 0.0});
    if (!std::isfinite(t + ray.origin.x + ray.origin.y + ray.direction.x + ray.direction.y)) {
        return Error::kNotFound;
    }
    x.start_at(t);
    y.start_at(t);
    Axis* crossed = t == x.entry() ? &x : &y;
    crossed = t > 0 ? crossed : nullptr;
    while (t <= ray.reach && t < kNever && x.is_on_map() && y.is_on_map()) {
        if (const MapCell found = cell({x.cell(), y.cell()}); is_solid(found)) {
            return make_hit(t, x, y, crossed, found);
        }
        crossed = x.next() < y.next() ? &x : &y;
        t = crossed->advance();
    }
    return Error::kNotFound;
}

}  // namespace kiln
