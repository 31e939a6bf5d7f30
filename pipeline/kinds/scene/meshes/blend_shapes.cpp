#include "pipeline/kinds/scene/meshes/blend_shapes.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "pipeline/kinds/scene/meshes/welding.h"

namespace kiln::pipeline {
namespace {

void sort_and_dedupe(std::vector<std::uint32_t>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Returns the range of channel values in which a shape shows. `peaks` has the peaks of all the
/// channel's shapes, and 0.
layout::ShapeRecord record_among(const formats::SceneShape& shape, const std::set<float>& peaks) {
    constexpr float kNoEnd = std::numeric_limits<float>::infinity();
    const auto own = peaks.find(shape.peak);
    const float below = own == peaks.begin() ? shape.peak : *std::prev(own);
    const float above = std::next(own) == peaks.end() ? shape.peak : *std::next(own);
    return {.channel = shape.channel,
            .below = below,
            .peak = shape.peak,
            .above = above,
            .least = below == *peaks.begin() ? -kNoEnd : below,
            .most = above == *peaks.rbegin() ? kNoEnd : above};
}

/// Finds how blend shapes move vertices. A shape takes time only for the part of the mesh that it
/// moves.
class ShapeMaker {
public:
    ShapeMaker(const TriangleMesh& mesh, std::span<const std::uint32_t> points,
               std::size_t point_count)
        : mesh_(mesh),
          groups_(Welder(points.size())
                      .by([&](std::size_t it) { return mesh.positions[it]; })
                      .by([&](std::size_t it) { return mesh.normals[it]; })
                      .numbers()),
          vertices_of_point_(points, point_count),
          vertices_of_group_(groups_, groups_.size()),
          corners_of_group_(gather(groups_, mesh.indices), groups_.size()),
          moved_(mesh.positions) {}

    std::vector<ShapeShift> shifts_of(const formats::SceneShape& shape) {
        return shape.has_own_normals ? stated_shifts(shape) : derived_shifts(shape);
    }

private:
    std::vector<ShapeShift> stated_shifts(const formats::SceneShape& shape) const {
        std::map<std::uint32_t, ShapeShift> by_vertex;
        const auto set = [&](const std::vector<formats::PointShift>& stated,
                             Vec3 ShapeShift::* member) {
            for (const auto& [point, shift] : stated) {
                for (const std::uint32_t vertex : vertices_of_point_.of(point)) {
                    by_vertex.try_emplace(vertex, vertex).first->second.*member = shift;
                }
            }
        };
        set(shape.shifts, &ShapeShift::position);
        set(shape.normal_shifts, &ShapeShift::normal);
        std::vector<ShapeShift> shifts;
        shifts.reserve(by_vertex.size());
        for (const auto& [vertex, shift] : by_vertex) {
            shifts.push_back(shift);
        }
        return shifts;
    }

    /// Computes the shifts of the normals from how the faces rotate.
    std::vector<ShapeShift> derived_shifts(const formats::SceneShape& shape) {
        std::vector<ShapeShift> shifts;
        for (const std::uint32_t group : move(shape)) {
            const Vec3 turn = normal_of(group, moved_) - normal_of(group, mesh_.positions);
            for (const std::uint32_t vertex : vertices_of_group_.of(group)) {
                const Vec3 shift = moved_[vertex] - mesh_.positions[vertex];
                if (shift != Vec3() || length(turn) > layout::kNormalStep) {
                    shifts.push_back({vertex, shift, turn});
                }
            }
        }
        for (const ShapeShift& shift : shifts) {
            moved_[shift.vertex] = mesh_.positions[shift.vertex];
        }
        return shifts;
    }

    std::uint32_t vertex_after(std::uint32_t corner, std::uint32_t ahead) const {
        return mesh_.indices[corner / 3 * 3 + (corner + ahead) % 3];
    }

    /// Applies a shape to `moved_`, and returns the groups that have a triangle which changed.
    std::vector<std::uint32_t> move(const formats::SceneShape& shape) {
        std::vector<std::uint32_t> groups;
        for (const auto& [point, shift] : shape.shifts) {
            for (const std::uint32_t vertex : vertices_of_point_.of(point)) {
                moved_[vertex] = moved_[vertex] + shift;
                groups.push_back(groups_[vertex]);
            }
        }
        sort_and_dedupe(groups);
        std::vector<std::uint32_t> around = groups;
        for (const std::uint32_t group : groups) {
            for (const std::uint32_t corner : corners_of_group_.of(group)) {
                around.insert(around.end(),
                              {groups_[vertex_after(corner, 1)], groups_[vertex_after(corner, 2)]});
            }
        }
        sort_and_dedupe(around);
        return around;
    }

    Vec3 normal_of(std::uint32_t group, const std::vector<Vec3>& positions) const {
        Vec3 sum;
        for (const std::uint32_t corner : corners_of_group_.of(group)) {
            const Vec3 here = positions[vertex_after(corner, 0)];
            sum = sum + cross(positions[vertex_after(corner, 1)] - here,
                              positions[vertex_after(corner, 2)] - here);
        }
        return normalized(sum);
    }

    const TriangleMesh& mesh_;
    std::vector<std::uint32_t> groups_;  ///< Vertices of one position and normal share a group.
    ItemsByNumber vertices_of_point_;
    ItemsByNumber vertices_of_group_;
    ItemsByNumber corners_of_group_;
    std::vector<Vec3> moved_;
};

}  // namespace

std::vector<MeshShape> make_shapes(const formats::SceneMesh& source,
                                   std::span<const std::uint32_t> points,
                                   const TriangleMesh& mesh) {
    if (source.shapes.empty()) {
        return {};
    }
    std::map<std::uint32_t, std::set<float>> peaks;
    for (const formats::SceneShape& shape : source.shapes) {
        peaks[shape.channel].insert({0, shape.peak});
    }
    ShapeMaker maker(mesh, points, source.points.size());
    std::vector<MeshShape> shapes;
    for (const formats::SceneShape& shape : source.shapes) {
        shapes.push_back({record_among(shape, peaks[shape.channel]), maker.shifts_of(shape)});
    }
    return shapes;
}

}  // namespace kiln::pipeline
