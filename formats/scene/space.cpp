#include "formats/scene/space.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

glm::dvec3 unit(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : glm::dvec3(0);
}

/// Returns the matrix's axes as unit vectors. An axis that is scaled to zero is rebuilt from the
/// other two.
glm::dmat3 unit_axes(const glm::dmat4& matrix) {
    glm::dmat3 axes(unit(matrix[0]), unit(matrix[1]), unit(matrix[2]));
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::length(axes[axis]) == 0) {
            axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        }
    }
    return glm::determinant(axes) == 0 ? glm::dmat3(1) : axes;
}

Quat to_quat(const glm::dquat& exact) {
    const glm::quat turn(glm::normalize(exact));
    return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

glm::dmat4 ExactTransform::matrix() const {
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(rotation), scale);
}

Space::Space(const glm::dmat4& to_kiln)
    : to_kiln_(to_kiln), to_file_(glm::inverse(to_kiln)), axes_(unit_axes(to_kiln)) {
    if (!std::isnormal(glm::determinant(to_kiln_))) {
        throw_damaged("its unit or its axes make no sense");
    }
}

Vec3 Space::point(const glm::dvec3& point) const {
    return to_vec3(to_kiln_ * glm::dvec4(point, 1));
}
Vec3 Space::direction(const glm::dvec3& direction) const { return to_direction(axes_ * direction); }
float Space::length(double length) const {
    return static_cast<float>(length * glm::length(to_kiln_[0]));
}
bool Space::mirrors() const { return glm::determinant(to_kiln_) < 0; }

Transform Space::transform(const ExactTransform& transform) const {
    const glm::dquat& turn = transform.rotation;
    const glm::dvec3 axis = axes_ * glm::dvec3(turn.x, turn.y, turn.z) * glm::determinant(axes_);
    const glm::dmat3 order(glm::abs(axes_[0]), glm::abs(axes_[1]), glm::abs(axes_[2]));
    return {point(transform.translation), to_quat({turn.w, axis}),
            to_vec3(order * transform.scale)};
}

glm::dmat3 z_up_to_y_up() { return {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}; }

Vec3 to_vec3(const glm::dvec3& vector) {
    const glm::vec3 narrow(vector);
    return {narrow.x, narrow.y, narrow.z};
}

Vec3 to_direction(const glm::dvec3& vector) { return to_vec3(unit(vector)); }

Mat4 to_mat4(const glm::dmat4& matrix) {
    Mat4 result;
    for (int index = 0; index < 16; ++index) {
        result.values[index] = static_cast<float>(matrix[index / 4][index % 4]);
    }
    return result;
}

Transform decompose(const glm::dmat4& matrix) {
    glm::dmat3 axes = unit_axes(matrix);
    glm::dvec3 scale(glm::length(glm::dvec3(matrix[0])), glm::length(glm::dvec3(matrix[1])),
                     glm::length(glm::dvec3(matrix[2])));
    if (glm::determinant(axes) < 0) {
        axes[0] = -axes[0];
        scale.x = -scale.x;
    }
    return {to_vec3(matrix[3]), to_quat(glm::quat_cast(axes)), to_vec3(scale)};
}

bool has_shear(const glm::dmat4& matrix) {
    const glm::dmat3 axes = unit_axes(matrix);
    const double worst =
        std::max({std::abs(glm::dot(axes[0], axes[1])), std::abs(glm::dot(axes[1], axes[2])),
                  std::abs(glm::dot(axes[2], axes[0]))});
    return worst > 1e-3;
}

}  // namespace kiln::formats
