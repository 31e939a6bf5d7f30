#pragma once

#include <assimp/matrix4x4.h>
#include <assimp/vector3.h>

#include <glm/mat4x4.hpp>
#include <string_view>

#include "kiln/transform.h"

struct aiScene;

namespace kiln::formats {

/// Whether Assimp's importer for this format, such as "FBX", made the scene.
bool is_format(const aiScene& scene, std::string_view format);

/// Takes a file's axes and unit to Kiln's. Every node and vertex is converted, so that no root has
/// to carry the difference.
class Space {
public:
    /// `root` is the transform of a root that Assimp added, in which it may have put the same.
    Space(const aiScene& scene, const glm::dmat4& root);

    Vec3 point(const aiVector3D& point) const;
    Vec3 normal(const aiVector3D& normal) const;
    glm::dmat4 transform(const glm::dmat4& matrix) const { return to_kiln_ * matrix * to_file_; }
    bool mirrors() const;

private:
    glm::dmat4 to_kiln_;
    glm::dmat4 to_file_;
};

glm::dmat4 to_glm(const aiMatrix4x4& matrix);
Mat4 to_mat4(const glm::dmat4& matrix);

/// The nearest transform without shear.
Transform decompose(const glm::dmat4& matrix);
bool has_shear(const glm::dmat4& matrix);

}  // namespace kiln::formats
