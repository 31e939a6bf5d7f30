// A constraint is connected to all that it needs of its targets and of the node that it moves.
#include <glm/gtc/quaternion.hpp>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/evaluation/transform_attributes.h"

namespace kiln::formats::maya {
namespace {

using glm::dmat4;
using glm::dquat;
using glm::dvec3;

template <class T>
struct Weighted {
    T value;
    double weight = 0;
};

template <class T>
using Targets = std::vector<Weighted<T>>;

dvec3 scale_of(const dmat4& matrix) {
    return {glm::length(dvec3(matrix[0])), glm::length(dvec3(matrix[1])),
            glm::length(dvec3(matrix[2]))};
}

/// Returns a matrix's axes without scale and shear. Maya negates all three axes of a matrix that
/// mirrors.
glm::dmat3 axes_of(const dmat4& matrix) {
    if (!std::isnormal(glm::determinant(matrix))) {
        return glm::dmat3(1);
    }
    const dvec3 x = glm::normalize(dvec3(matrix[0]));
    const dvec3 y = glm::normalize(dvec3(matrix[1]) - x * glm::dot(x, dvec3(matrix[1])));
    const double side = glm::sign(glm::determinant(matrix));
    return {x * side, y * side, glm::cross(x, y)};
}

/// Returns the weighted mean, or nothing if no target has a weight.
std::optional<dvec3> mean_of(const Targets<dvec3>& targets) {
    dvec3 sum(0);
    double total = 0;
    for (const auto& [value, weight] : targets) {
        sum += value * weight;
        total += weight;
    }
    return total > 0 ? std::optional(sum / total) : std::nullopt;
}

std::optional<dquat> mean_of(const Targets<dquat>& targets, bool is_by_arcs) {
    dquat mean(0, 0, 0, 0);
    double total = 0;
    for (const auto& [value, weight] : targets) {
        if (weight > 0 && is_by_arcs) {
            mean = total > 0 ? glm::slerp(mean, value, weight / (total + weight)) : value;
        } else {
            mean += value * (glm::dot(mean, value) < 0 ? -weight : weight);
        }
        total += weight;
    }
    return total > 0 ? std::optional(glm::normalize(mean)) : std::nullopt;
}

/// Returns axes of which the first is along `ahead`, and the second as near to `up` as it can be.
glm::dmat3 axes_along(dvec3 ahead, dvec3 up) {
    const dvec3 x = glm::length(ahead) > 0 ? glm::normalize(ahead) : dvec3(1, 0, 0);
    dvec3 side = glm::cross(x, up);
    if (glm::length(side) < 1e-12) {
        side = glm::cross(x, std::abs(x.z) < 0.5 ? dvec3(0, 0, -1) : dvec3(0, 1, 0));
    }
    const dvec3 z = glm::normalize(side);
    return {x, glm::cross(z, x), z};
}

class Constraint {
public:
    Constraint(Evaluator& evaluator, const Node& node)
        : evaluator_(evaluator),
          node_(node),
          to_parent_(evaluator.matrix(node, "constraintParentInverseMatrix")) {}

    Vector translate() {
        const auto place = [](const Targets<dvec3>& targets, const dmat4& to_parent, dvec3 pivot,
                              dvec3 pivot_shift, dvec3 offset, dvec3 rest) {
            const std::optional<dvec3> world = mean_of(targets);
            return world ? dvec3(to_parent * glm::dvec4(*world, 1)) - pivot - pivot_shift + offset
                         : rest;
        };
        return combine(place, weighted(&Constraint::target_place), to_parent_,
                       get("constraintRotatePivot"), get("constraintRotateTranslate"),
                       is_parent() ? Vector(dvec3(0)) : get("offset"), get("restTranslate"));
    }

    Vector rotate() {
        constexpr double kShortest = 2;
        const double blending = evaluator_.constant(node_, "interpType");
        if (blending > kShortest && evaluator_.indices_of(node_, "targetParentMatrix").size() > 1) {
            refuse(node_, "blends the longest way round or by a cache", kBakeKeys);
        }
        const auto turn = [blending](const Targets<dquat>& targets, dvec3 orient, double order,
                                     dvec3 rest) {
            const std::optional<dquat> mean = mean_of(targets, blending == kShortest);
            return mean ? glm::radians(to_euler(glm::conjugate(from_radians(orient)) * *mean,
                                                rotation_order(order)))
                        : rest;
        };
        return combine(turn, weighted(&Constraint::target_turn), get("constraintJointOrient"),
                       own_order(), get("restRotate"));
    }

    /// Returns the rotation of the group that holds a camera with an aim.
    Vector look() {
        // Moving the view leaves a tiny twist behind.
        constexpr double kNoTwist = glm::radians(0.05);
        if (std::abs(evaluator_.constant(node_, "twist")) > kNoTwist ||
            evaluator_.is_changed(node_, "offset")) {
            refuse(node_, "has a twist or an offset", kBakeKeys);
        }
        const auto place = [](const dmat4& to_parent, dvec3 translate, dvec3 pivot,
                              dvec3 pivot_shift) {
            return dvec3(safe_inverse(to_parent) * glm::dvec4(translate + pivot + pivot_shift, 1));
        };
        const Vector eye = combine(place, to_parent_, get("constraintTranslate"),
                                   get("constraintRotatePivot"), get("constraintRotateTranslate"));
        const auto turn = [](const Targets<dvec3>& targets, dvec3 from, dvec3 world_up,
                             const dmat4& to_parent, dvec3 aim, dvec3 up, double order) {
            const glm::dmat3 world = axes_along(mean_of(targets).value_or(from) - from, world_up) *
                                     glm::transpose(axes_along(aim, up));
            const glm::dmat3 local = glm::transpose(axes_of(safe_inverse(to_parent))) * world;
            return glm::radians(to_euler(glm::quat_cast(local), rotation_order(order)));
        };
        return combine(turn, weighted(&Constraint::target_place), eye, world_up_from(eye),
                       to_parent_, get("aimVector"), get("upVector"), own_order());
    }

    Vector scale() {
        // A joint that undoes its parent's scale needs none of that taken off.
        const Plug* owner = node_.input("constraintParentInverseMatrix");
        const bool undoes = owner != nullptr && owner->node->type == "joint" &&
                            evaluator_.constant(node_, "constraintScaleCompensate") != 0;
        const auto size = [](const Targets<dvec3>& targets, const dmat4& to_parent, dvec3 undone,
                             dvec3 offset, dvec3 rest) {
            const std::optional<dvec3> world = mean_of(targets);
            return world ? *world / scale_of(safe_inverse(to_parent)) * undone * offset : rest;
        };
        return combine(size, weighted(&Constraint::target_size), to_parent_,
                       undoes ? evaluator_.vector(*owner->node, "inverseScale") : Vector(dvec3(1)),
                       get("offset"), get("restScale"));
    }

private:
    bool is_parent() const { return node_.type == "parentConstraint"; }
    Vector get(const Attribute& attribute) { return evaluator_.vector(node_, attribute); }
    Number own_order() { return evaluator_.number(node_, "constraintRotateOrder"); }
    Matrix target_parent(int target) {
        return evaluator_.matrix(node_, {"targetParentMatrix", target});
    }

    template <class T>
    Signal<Targets<T>> weighted(Signal<T> (Constraint::*value_of)(int)) {
        std::vector<Signal<Weighted<T>>> targets;
        for (const int target : evaluator_.indices_of(node_, "targetParentMatrix")) {
            const Number weight = evaluator_.number(node_, {"targetWeight", target});
            if (weight.varies() || weight.at(0) > 0) {
                targets.push_back(
                    combine([](const T& value,
                               double share) { return Weighted<T>{value, std::max(share, 0.0)}; },
                            (this->*value_of)(target), weight));
            }
        }
        if (targets.empty() && evaluator_.constant(node_, "enableRestPosition") == 0) {
            refuse(node_, "has neither a weight nor a rest position", "delete it");
        }
        return collect(std::move(targets));
    }

    Vector world_up_from(const Vector& eye) {
        constexpr double kTowardsObject = 1;
        constexpr double kAlongVector = 3;
        const double kind = evaluator_.constant(node_, "worldUpType");
        if (kind == kTowardsObject) {
            return combine([](const dmat4& object, dvec3 from) { return dvec3(object[3]) - from; },
                           evaluator_.matrix(node_, "worldUpMatrix"), eye);
        }
        if (kind != kAlongVector) {
            refuse(node_, "has a rare World Up Type", kBakeKeys);
        }
        return get("worldUpVector");
    }

    /// Returns a target's rotation and scale under its parent, without its translation and pivots.
    Signal<TransformAttributes> target_attributes(int target) {
        const auto turned = [](dvec3 rotate, double order, dvec3 orient) {
            return TransformAttributes{
                .rotate = rotate, .joint_orient = orient, .order = rotation_order(order)};
        };
        const auto sized = [](TransformAttributes attributes, dvec3 scale, dvec3 undone,
                              double undoes) {
            attributes.scale = scale;
            attributes.undone_scale = undoes != 0 ? undone : dvec3(1);
            return attributes;
        };
        const auto attributes = combine(turned, get({"targetRotate", target}),
                                        evaluator_.number(node_, {"targetRotateOrder", target}),
                                        get({"targetJointOrient", target}));
        return is_parent() ? combine(sized, attributes, get({"targetScale", target}),
                                     get({"targetInverseScale", target}),
                                     evaluator_.number(node_, {"targetScaleCompensate", target}))
                           : attributes;
    }

    Vector target_place(int target) {
        const auto offset_of = [](const TransformAttributes& attributes, dvec3 offset) {
            return dvec3(attributes.matrix() * glm::dvec4(offset, 0));
        };
        const auto place = [](const dmat4& parent, dvec3 translate, dvec3 pivot, dvec3 pivot_shift,
                              dvec3 offset) {
            return dvec3(parent * glm::dvec4(translate + pivot + pivot_shift + offset, 1));
        };
        return combine(place, target_parent(target), get({"targetTranslate", target}),
                       get({"targetRotatePivot", target}), get({"targetRotateTranslate", target}),
                       is_parent() ? combine(offset_of, target_attributes(target),
                                             get({"targetOffsetTranslate", target}))
                                   : Vector(dvec3(0)));
    }

    /// Returns a target's rotation under the parent of the constrained node.
    Signal<dquat> target_turn(int target) {
        const auto between = [](const dmat4& to_parent, const dmat4& parent) {
            return glm::transpose(axes_of(safe_inverse(to_parent))) * axes_of(parent);
        };
        const Signal<glm::dmat3> axes = combine(between, to_parent_, target_parent(target));

        const auto turn = [](const glm::dmat3& frame, const TransformAttributes& attributes,
                             dvec3 offset, double order) {
            return glm::quat_cast(frame) * attributes.without_shear().rotation *
                   from_radians(offset, rotation_order(order));
        };
        return combine(turn, axes, target_attributes(target),
                       is_parent() ? get({"targetOffsetRotate", target}) : get("offset"),
                       own_order());
    }

    Vector target_size(int target) {
        return combine([](const dmat4& parent, dvec3 scale) { return scale_of(parent) * scale; },
                       target_parent(target), get({"targetScale", target}));
    }

    Evaluator& evaluator_;
    const Node& node_;
    Matrix to_parent_;
};

}  // namespace

Output evaluate_constraint(Evaluator& evaluator, const Node& node, const Attribute& attribute) {
    const bool is_parent = node.type == "parentConstraint";
    const bool moves =
        attribute.name == "constraintTranslate" && (is_parent || node.type == "pointConstraint");
    const bool turns = attribute.name == "constraintRotate" &&
                       (is_parent || node.type == "orientConstraint" || node.type == "lookAt");
    const bool scales = attribute.name == "constraintScale" && node.type == "scaleConstraint";
    if (!moves && !turns && !scales) {
        return {};
    }
    if (const int part = attribute.part; part != Attribute::kNone) {
        return combine([part](dvec3 whole) { return whole[part]; },
                       evaluator.vector(node, attribute.name));
    }
    Constraint constraint(evaluator, node);
    if (scales) {
        return constraint.scale();
    }
    if (node.type == "lookAt") {
        return constraint.look();
    }
    return moves ? constraint.translate() : constraint.rotate();
}

}  // namespace kiln::formats::maya
