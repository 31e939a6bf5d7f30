#include "kiln/map_object.h"

#include "kiln/layout/bounds.h"

namespace kiln {
namespace {

std::size_t edge_count(const MapObject& object) {
    const bool is_open = object.shape == ObjectShape::kPath && !object.points.empty();
    return object.points.size() - (is_open ? 1 : 0);
}

Vec2 edge_of(std::span<const Vec2> points, std::size_t index) {
    return points[(index + 1) % points.size()] - points[index];
}

bool ellipse_contains(std::span<const Vec2> corners, Vec2 point) {
    const Vec2 away = point - (corners[0] + corners[2]) * 0.5F;
    const auto share_of = [&](Vec2 side) { return 2 * dot(away, side) / dot(side, side); };
    const Vec2 shares{share_of(edge_of(corners, 0)), share_of(edge_of(corners, 1))};
    return dot(shares, shares) <= 1;
}

/// Counts the edges that a line to the right crosses.
bool polygon_contains(std::span<const Vec2> points, Vec2 point) {
    bool is_inside = false;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 from = points[index];
        const Vec2 to = points[(index + 1) % points.size()];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) {
            is_inside = !is_inside;
        }
    }
    return is_inside;
}

}  // namespace

MapProperties::MapProperties(Bytes map, layout::Array<layout::MapPropertyRecord> records)
    : map_(map), records_(view(map, records)) {}

MapProperty MapProperties::at(std::size_t index) const {
    if (index >= records_.size()) {
        return {};
    }
    const layout::MapPropertyRecord& record = records_[index];
    return {view_text(map_, record.name), record.type, record.number, view_text(map_, record.text)};
}

Result<MapProperty> MapProperties::find(std::string_view name) const {
    const auto found = std::ranges::find(records_, hash_name(name), &layout::MapPropertyRecord::id);
    if (found == records_.end()) {
        return Error::kNotFound;
    }
    return at(static_cast<std::size_t>(found - records_.begin()));
}

bool MapObject::contains(Vec2 point) const {
    if (shape == ObjectShape::kEllipse) {
        return points.size() == 4 && ellipse_contains(points, point);
    }
    return shape != ObjectShape::kPath && polygon_contains(points, point);
}

float MapObject::length() const {
    float sum = 0;
    for (std::size_t index = 0; index < edge_count(*this); ++index) {
        sum += kiln::length(edge_of(points, index));
    }
    return sum;
}

Vec2 MapObject::point_at(float distance) const {
    if (shape != ObjectShape::kPath) {
        const float around = length();
        distance -= std::floor(distance / around) * around;
    }
    for (std::size_t index = 0; index < edge_count(*this); ++index) {
        const Vec2 edge = edge_of(points, index);
        if (distance < kiln::length(edge)) {
            return points[index] + normalized(edge) * std::max(distance, 0.0F);
        }
        distance -= kiln::length(edge);
    }
    return points.empty() ? Vec2() : points[edge_count(*this) % points.size()];
}

}  // namespace kiln
