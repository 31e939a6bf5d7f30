#include "formats/maya/evaluation/transforms.h"

#include <fmt/format.h>

namespace kiln::formats::maya {
namespace {

using glm::dmat4;
using glm::dvec3;

/// Clamps a vector to the node's limits. `kind` is "Trans", "Rot" or "Scale".
Vector within_limits(Evaluator& evaluator, const Node& node, Vector value, std::string_view kind) {
    for (const bool is_least : {true, false}) {
        const std::string name = fmt::format("{}{}Limit", is_least ? "min" : "max", kind);
        const Vector enabled =
            evaluator.vector(node, std::string_view(node.find(name + "Enable")->name));
        if (!enabled.varies() && enabled.at(0) == dvec3(0)) {
            continue;
        }
        const auto limited = [is_least](dvec3 free, dvec3 limit, dvec3 is_on) {
            return glm::mix(free, is_least ? glm::max(free, limit) : glm::min(free, limit),
                            glm::notEqual(is_on, dvec3(0)));
        };
        value = combine(limited, value,
                        evaluator.vector(node, std::string_view(node.find(name)->name)), enabled);
    }
    return value;
}

Matrix parent_world(Evaluator& evaluator, const Node& node, int instance) {
    for (const Node* parent : node.parents) {
        const int count = node.parents.size() == 1 ? instance + 1 : Graph::instance_count(parent);
        if (instance < count) {
            return parent == nullptr ? Matrix(dmat4(1))
                                     : evaluator.matrix(*parent, {"worldMatrix", instance});
        }
        instance -= count;
    }
    return dmat4(1);
}

/// Returns the world matrix in which a node's own matrix applies. It includes `offsetParentMatrix`.
Matrix frame_of(Evaluator& evaluator, const Node& node, int instance) {
    if (!is_plain_transform(node.type)) {
        return parent_world(evaluator, node, instance);
    }
    const Matrix offset = evaluator.matrix(node, "offsetParentMatrix");
    return evaluator.constant(node, "inheritsTransform") == 0
               ? offset
               : combine(std::multiplies(), parent_world(evaluator, node, instance), offset);
}

Matrix own_matrix(Evaluator& evaluator, const Node& node) {
    if (is_plain_transform(node.type)) {
        return combine([](const TransformAttributes& it) { return it.matrix(); },
                       transform_attributes_of(evaluator, node));
    }
    if (node.type != "mesh" && node.type != "locator" && node.type != "nurbsCurve") {
        refuse(node, "", kBakeKeys);
    }
    return dmat4(1);
}

}  // namespace

Signal<TransformAttributes> transform_attributes_of(Evaluator& evaluator, const Node& node) {
    const bool is_joint = node.type == "joint";
    const auto get = [&](std::string_view name, bool applies, double otherwise = 0) {
        return applies ? evaluator.vector(node, name) : Vector(dvec3(otherwise));
    };
    const auto make = [](dvec3 translate, dvec3 rotate, dvec3 scale, double order, auto... others) {
        return TransformAttributes{translate, rotate, scale, others..., rotation_order(order)};
    };
    // A joint has pivots, and disregards them.
    return combine(make, within_limits(evaluator, node, get("translate", true), "Trans"),
                   within_limits(evaluator, node, get("rotate", true), "Rot"),
                   within_limits(evaluator, node, get("scale", true), "Scale"),
                   evaluator.number(node, "rotateOrder"), get("shear", true),
                   get("rotateAxis", true), get("jointOrient", is_joint),
                   get("rotatePivot", !is_joint), get("rotatePivotTranslate", !is_joint),
                   get("scalePivot", !is_joint), get("scalePivotTranslate", !is_joint),
                   get("inverseScale",
                       is_joint && evaluator.constant(node, "segmentScaleCompensate") != 0, 1));
}

Output evaluate_hierarchy(Evaluator& evaluator, const Node& node, const Attribute& attribute) {
    const int instance = std::max(attribute.indices[0], 0);
    const auto inverted = [&](const Attribute& it) {
        return combine(safe_inverse, evaluator.matrix(node, it));
    };

    if (attribute.name == "matrix" && node.type != "skinCluster") {
        return own_matrix(evaluator, node);
    }
    if (attribute.name == "parentMatrix") {
        return frame_of(evaluator, node, instance);
    }
    if (attribute.name == "worldMatrix") {
        return combine(std::multiplies(), evaluator.matrix(node, {"parentMatrix", instance}),
                       evaluator.matrix(node, "matrix"));
    }
    if (attribute.name == "inverseMatrix") {
        return inverted("matrix");
    }
    if (attribute.name == "worldInverseMatrix" || attribute.name == "parentInverseMatrix") {
        return inverted(
            {attribute.name.starts_with("world") ? "worldMatrix" : "parentMatrix", instance});
    }
    return {};
}

}  // namespace kiln::formats::maya
