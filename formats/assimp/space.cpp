#include "formats/assimp/space.h"

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <string>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

template <class T>
T metadata(const aiScene& scene, const std::string& key, const T& absent) {
    T value = absent;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(key, value) ? value : absent;
}

/// Assimp leaves an FBX in its own axes, and gives its unit in centimetres.
glm::dmat4 fbx_to_kiln(const aiScene& scene) {
    const double metres = metadata(scene, "UnitScaleFactor", 1.0F) / 100.0;
    glm::dmat4 matrix(0);
    matrix[3][3] = 1;
    int row = 0;
    for (const std::string axis : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const int column = std::clamp(metadata(scene, axis, row), 0, 2);
        matrix[column][row++] = metadata(scene, axis + "Sign", 1) * metres;
    }
    return matrix;
}

Vec3 to_vec3(const glm::dvec3& vector) {
    const glm::vec3 narrow(vector);
    return {narrow.x, narrow.y, narrow.z};
}

glm::dvec3 direction(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

/// Unit axes. One that is scaled to nothing is rebuilt from the other two.
glm::dmat3 unit_axes(const glm::dmat4& matrix) {
    glm::dmat3 axes(direction(matrix[0]), direction(matrix[1]), direction(matrix[2]));
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::length(axes[axis]) == 0) {
            axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        }
    }
    return glm::determinant(axes) == 0 ? glm::dmat3(1) : axes;
}

}  // namespace

bool is_format(const aiScene& scene, std::string_view format) {
    const aiString importer = metadata(scene, AI_METADATA_SOURCE_FORMAT, aiString());
    return std::string_view(importer.C_Str()).find(format) != std::string_view::npos;
}

Space::Space(const aiScene& scene, const glm::dmat4& root)
    : to_kiln_(is_format(scene, "FBX") ? fbx_to_kiln(scene) : root),
      to_file_(glm::inverse(to_kiln_)) {
    if (!std::isnormal(glm::determinant(to_kiln_))) {
        throw_damaged("its unit or its axes make no sense");
    }
}

Vec3 Space::point(const aiVector3D& point) const {
    return to_vec3(to_kiln_ * glm::dvec4(point.x, point.y, point.z, 1));
}

Vec3 Space::normal(const aiVector3D& normal) const {
    const glm::dvec3 turned = glm::dvec4(normal.x, normal.y, normal.z, 0) * to_file_;
    // Assimp gives a triangle without area the normal NaN.
    return glm::length(turned) > 0 ? to_vec3(direction(turned)) : Vec3{0, 1, 0};
}

bool Space::mirrors() const { return glm::determinant(to_kiln_) < 0; }

glm::dmat4 to_glm(const aiMatrix4x4& matrix) {
    glm::dmat4 result;
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            result[column][row] = matrix[row][column];
        }
    }
    return result;
}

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
    const glm::quat turn(glm::normalize(glm::quat_cast(axes)));
    return {to_vec3(matrix[3]), {turn.x, turn.y, turn.z, turn.w}, to_vec3(scale)};
}

bool has_shear(const glm::dmat4& matrix) {
    const glm::dmat3 axes = unit_axes(matrix);
    const double worst =
        std::max({std::abs(glm::dot(axes[0], axes[1])), std::abs(glm::dot(axes[1], axes[2])),
                  std::abs(glm::dot(axes[2], axes[0]))});
    return worst > 1e-3;
}

}  // namespace kiln::formats
