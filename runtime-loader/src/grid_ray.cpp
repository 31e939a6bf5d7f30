// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987.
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
        const double most = least + size_;
        const double near_edge = step_ > 0 ? least : most;
        const double place = t == entry() ? near_edge : std::floor(origin_ + direction_ * t);
        cell_ = static_cast<std::int32_t>(std::clamp(place, least, most));
        if (direction_ != 0) {
            next_ = (cell_ + (step_ > 0 ? 1 : 0) - origin_) / direction_;
            period_ = step_ / direction_;
        }
    }

    /// Gives the time of the crossing.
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

    /// How far into its cell the ray is.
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
