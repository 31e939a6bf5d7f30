// The small nodes that stand between curves, constraints and what they move.
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/evaluation/transform_attributes.h"

namespace kiln::formats::maya {
namespace {

using glm::dvec3;

/// A request for one attribute of a node, or for one part of it.
struct Request {
    Evaluator& evaluator;
    const Node& node;
    const Attribute& attribute;

    Number number(const Attribute& input) const { return evaluator.number(node, input); }
    Number same_part(std::string_view input) const {
        return number(Attribute(input).with_part(attribute.part));
    }
};

Output unit_conversion(const Request& it) {
    return combine(std::multiplies(), it.number("input"), it.number("conversionFactor"));
}

Output blend_weighted(const Request& it) {
    std::vector<Number> terms;
    for (const int index : it.evaluator.indices_of(it.node, "input")) {
        terms.push_back(
            combine(std::multiplies(), it.number({"input", index}), it.number({"weight", index})));
    }
    return combine(
        [](const std::vector<double>& all) { return std::accumulate(all.begin(), all.end(), 0.0); },
        collect(std::move(terms)));
}

Output reverse(const Request& it) {
    return combine([](double input) { return 1 - input; }, it.same_part("input"));
}

Output multiply_divide(const Request& it) {
    const auto apply = [](double a, double b, double operation) {
        if (operation == 1 || operation == 2) {
            return operation == 1 ? a * b : a / b;
        }
        return operation == 3 ? std::pow(a, b) : a;
    };
    return combine(apply, it.same_part("input1"), it.same_part("input2"), it.number("operation"));
}

/// Multiplies the inputs, of which the first applies first.
Output multiply_matrices(const Request& it) {
    Matrix product(glm::dmat4(1));
    for (const int index : it.evaluator.indices_of(it.node, "matrixIn")) {
        product =
            combine(std::multiplies(), it.evaluator.matrix(it.node, {"matrixIn", index}), product);
    }
    return product;
}

Output current_time(const Request& it) {
    if (!it.node.inputs.empty()) {
        refuse(it.node, "is warped", kBakeKeys);
    }
    return Number([](double time) { return time; }, 1);
}

/// A mode is 0 to blend, and else the number of the only input that counts.
Output blend_pair(const Request& it) {
    const bool turns = it.attribute.name == "outRotate";
    const std::array<std::string_view, 2> inputs{turns ? "inRotate1" : "inTranslate1",
                                                 turns ? "inRotate2" : "inTranslate2"};
    const int part = it.attribute.part;
    const double mode = it.evaluator.constant(
        it.node, turns ? "rotateMode" : Attribute("translateMode").with_part(part));
    const Number weight = mode == 0 ? it.number("weight") : Number(mode - 1);
    if (!weight.varies() && (weight.at(0) == 0 || weight.at(0) == 1)) {
        return it.same_part(inputs[weight.at(0) == 0 ? 0 : 1]);
    }
    if (!turns || it.evaluator.constant(it.node, "rotInterpolation") == 0) {
        return combine([](double a, double b, double share) { return std::lerp(a, b, share); },
                       it.same_part(inputs[0]), it.same_part(inputs[1]), weight);
    }
    const auto along_arc = [part](dvec3 a, dvec3 b, double share, double number) {
        const RotationOrder order = rotation_order(number);
        return glm::radians(to_euler(
            glm::slerp(from_radians(a, order), from_radians(b, order), share), order))[part];
    };
    return combine(along_arc, it.evaluator.vector(it.node, inputs[0]),
                   it.evaluator.vector(it.node, inputs[1]), weight, it.number("rotateOrder"));
}

struct Utility {
    std::string_view type;
    std::string_view output;
    Output (*evaluate)(const Request&);
};

constexpr std::array kUtilities{Utility{"unitConversion", "output", unit_conversion},
                                Utility{"blendWeighted", "output", blend_weighted},
                                Utility{"reverse", "output", reverse},
                                Utility{"multiplyDivide", "output", multiply_divide},
                                Utility{"multMatrix", "matrixSum", multiply_matrices},
                                Utility{"time", "outTime", current_time},
                                Utility{"pairBlend", "outTranslate", blend_pair},
                                Utility{"pairBlend", "outRotate", blend_pair}};

}  // namespace

Output evaluate_utility(Evaluator& evaluator, const Node& node, const Attribute& attribute) {
    // Trax writes into a character set without a connection to each of its values.
    if (const Plug* scheduler = node.input("clipEvaluate")) {
        refuse(*scheduler->node, "", kBakeKeys);
    }
    // A vector is put together from its parts.
    if (attribute.part == Attribute::kNone && node.find(attribute.name)->part_count > 0) {
        return {};
    }
    for (const Utility& utility : kUtilities) {
        if (utility.type == node.type && utility.output == attribute.name) {
            return utility.evaluate({evaluator, node, attribute});
        }
    }
    return {};
}

}  // namespace kiln::formats::maya
