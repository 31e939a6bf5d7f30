#include "formats/maya/evaluation/transform_attributes.h"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace kiln::formats::maya {

RotationOrder rotation_order(double number) {
    constexpr std::array kOrders{RotationOrder{0, 1, 2}, RotationOrder{1, 2, 0},
                                 RotationOrder{2, 0, 1}, RotationOrder{0, 2, 1},
                                 RotationOrder{1, 0, 2}, RotationOrder{2, 1, 0}};
    return number >= 0 && number < kOrders.size() ? kOrders[static_cast<std::size_t>(number)]
                                                  : kXyz;
}

glm::dquat from_radians(const glm::dvec3& radians, RotationOrder order) {
    return from_euler(glm::degrees(radians), order);
}

ExactTransform TransformAttributes::without_shear() const {
    return PivotedTransform{.translation = translate,
                            .rotation = glm::degrees(rotate),
                            .scale = scale,
                            .rotation_offset = rotate_pivot_translate,
                            .rotation_pivot = rotate_pivot,
                            .scale_offset = scale_pivot_translate,
                            .scale_pivot = scale_pivot,
                            .pre_rotation = glm::degrees(joint_orient),
                            .post_rotation = to_euler(glm::conjugate(from_radians(rotate_axis))),
                            .order = order}
        .flattened();
}

glm::dmat4 TransformAttributes::matrix() const {
    const glm::dmat4 identity(1);
    const glm::dmat4 sheared(glm::dmat3({1, 0, 0}, {shear.x, 1, 0}, {shear.y, shear.z, 1}));
    const glm::dmat4 turn = glm::mat4_cast(from_radians(joint_orient) *
                                           from_radians(rotate, order) * from_radians(rotate_axis));
    return glm::translate(identity, translate + rotate_pivot_translate + rotate_pivot) *
           safe_inverse(glm::scale(identity, undone_scale)) * turn *
           glm::translate(identity, scale_pivot_translate + scale_pivot - rotate_pivot) *
           glm::translate(glm::scale(sheared, scale), -scale_pivot);
}

glm::dmat4 safe_inverse(const glm::dmat4& matrix) {
    return std::isnormal(glm::determinant(matrix)) ? glm::inverse(matrix) : glm::dmat4(1);
}

}  // namespace kiln::formats::maya
