#include "formats/maya/primitive_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/gtc/quaternion.hpp>

#include "formats/scene/space.h"

namespace kiln::formats::maya {

using glm::dvec3;

constexpr double kMostFaces = 4e6;

int Primitive::count(std::string_view name, double least) {
    const double value = std::max(least, get(name));
    face_estimate_ *= value;
    if (!(face_estimate_ <= kMostFaces)) {
        throw FormatError(fmt::format(
            "\"{}\" has over 4 million subdivisions, which is the limit; use fewer", node_.name));
    }
    return static_cast<int>(value);
}

void Primitive::require(bool holds, std::string_view otherwise) const {
    if (!holds) {
        refuse(node_, otherwise, kDeleteHistory);
    }
}

int Primitive::add_point(dvec3 point) {
    points_.push_back(point);
    return static_cast<int>(points_.size()) - 1;
}

void Primitive::add_face(int side, const std::vector<Corner>& corners) {
    corners_.insert(corners_.end(), corners.begin(), corners.end());
    sizes_.push_back(static_cast<std::uint32_t>(corners.size()));
    sides_.push_back(side);
}

Geometry Primitive::finish(double height, std::initializer_list<double> known_uvs) const {
    const dvec3 axis = evaluator_.vector(node_, "axis").at(0);
    const glm::dquat turn(dvec3(0, 1, 0),
                          glm::length(axis) > 0 ? glm::normalize(axis) : dvec3(0, 1, 0));
    const dvec3 lift(0, -get("heightBaseline") * height / 2, 0);
    Geometry geometry{.mesh = {.face_sizes = sizes_}};
    for (const dvec3& point : points_) {
        geometry.mesh.points.push_back(to_vec3(turn * (point + lift)));
    }
    std::vector<Vec2> uvs;
    for (const Corner& corner : corners_) {
        geometry.mesh.corners.push_back(corner.point);
        uvs.push_back({static_cast<float>(corner.uv.x), static_cast<float>(1 - corner.uv.y)});
    }
    if (std::ranges::count(known_uvs, get("createUVs")) > 0) {
        geometry.mesh.uv_sets = {std::move(uvs)};
        geometry.uv_set_indices = {0};
    } else if (get("createUVs") != 0) {
        geometry.omissions.push_back(
            fmt::format("the UVs of \"{}\" are left out, since it has an unusual Create UVs; {}",
                        node_.name, kDeleteHistory));
    }
    geometry.is_hard = find_hard_edges();
    return geometry;
}

std::vector<bool> Primitive::find_hard_edges() const {
    // No primitive has an edge inside one side whose ends both lie on one other side.
    std::vector<unsigned> sides_at(points_.size());
    std::size_t first = 0;
    for (std::size_t face = 0; face < sizes_.size(); first += sizes_[face++]) {
        for (std::size_t at = 0; at < sizes_[face]; ++at) {
            sides_at[corners_[first + at].point] |= 1U << sides_[face];
        }
    }
    std::vector<bool> is_hard;
    for (const std::size_t size : sizes_) {
        const std::span face = std::span(corners_).subspan(is_hard.size(), size);
        for (std::size_t at = 0; at < size; ++at) {
            is_hard.push_back(std::popcount(sides_at[face[at].point] &
                                            sides_at[face[(at + 1) % size].point]) > 1);
        }
    }
    return is_hard;
}

}  // namespace kiln::formats::maya
