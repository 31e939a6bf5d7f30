#include "formats/maya/evaluation/evaluator.h"

#include <fmt/format.h>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/needs_maya.h"

namespace kiln::formats::maya {
namespace {

/// The longest chain of connections. Following each takes some of the stack.
constexpr int kDeepest = 1500;

Output compute(Evaluator& evaluator, const Node& node, const Attribute& attribute) {
    if (node.added_schema.contains(attribute.name)) {
        return {};
    }
    // The short names of a hierarchy's attributes may mean anything on a node outside it.
    const bool is_unknown = node.schema == &schema_of("") && !node.is_in_hierarchy();
    if (is_unknown || node.find(attribute.name) == nullptr) {
        refuse(node, "", kBakeKeys);
    }
    if (node.type.starts_with("animCurve")) {
        return evaluate_curve(evaluator, node, attribute);
    }
    if (node.type.ends_with("Constraint") ||
        (node.type == "lookAt" && attribute.name == "constraintRotate")) {
        return evaluate_constraint(evaluator, node, attribute);
    }
    const Output place = evaluate_hierarchy(evaluator, node, attribute);
    return place.index() != 0 ? place : evaluate_utility(evaluator, node, attribute);
}

template <class Wanted>
Wanted as(const Output& output, const Node& node, const Attribute& attribute) {
    if (!std::holds_alternative<Wanted>(output)) {
        refuse(node, fmt::format("has an unusual connection to {}", attribute.name), kBakeKeys);
    }
    return std::get<Wanted>(output);
}

}  // namespace

void refuse(const Node& node, std::string_view what, std::string_view fix) {
    const std::string named = fmt::format("the {} \"{}\"", node.type, node.name);
    throw NeedsMaya(what.empty()
                        ? fmt::format("only Maya can evaluate {}; {}", named, fix)
                        : fmt::format("{} {}, which only Maya can evaluate; {}", named, what, fix),
                    node.type);
}

Evaluator::Evaluator(const Graph& graph) {
    for (const Node& handle : graph.nodes()) {
        const Plug* start = handle.type == "ikHandle" ? handle.input("startJoint") : nullptr;
        const Plug* effector = handle.input("endEffector");
        if (start == nullptr || effector == nullptr) {
            continue;
        }
        const Node* joint = effector->node;
        while (joint != nullptr && joint != start->node && !joint->parents.empty() &&
               solvers_[joint->parents[0]].insert(&handle).second) {
            joint = joint->parents[0];
        }
    }
}

void Evaluator::check_for_ik(const Node& joint) {
    const auto handles = solvers_.find(&joint);
    if (handles == solvers_.end()) {
        return;
    }
    const Node* active = nullptr;
    for (const Node* handle : handles->second) {
        const Number blend = number(*handle, "ikBlend");
        const bool is_on = blend.varies() || blend.at(0) != 0;
        active = is_on && (active == nullptr || handle->name < active->name) ? handle : active;
    }
    if (active != nullptr) {
        refuse(*active, "", std::string(kBakeKeys) + " and delete it");
    }
}

double Evaluator::stored_number(const Node& node, std::string_view attribute) {
    const auto found = all_numbers(node).find(attribute);
    return found != all_numbers(node).end() ? found->second : node.find(attribute)->absent.x;
}

bool Evaluator::is_changed(const Node& node, std::string_view attribute) {
    const AttributeInfo& info = *node.find(attribute);
    const std::map<Attribute, double>& numbers = all_numbers(node);
    bool differs = node.any_input(info.name) != nullptr;
    for (auto it = numbers.lower_bound(Attribute(info.name));
         it != numbers.end() && it->first.name == info.name; ++it) {
        differs = differs || it->second != info.absent[std::max(it->first.part, 0)];
    }
    return differs;
}

const Evaluator::Stored& Evaluator::stored(const Node& node) {
    const auto found = stored_.find(&node);
    return found != stored_.end() ? found->second
                                  : stored_[&node] = {stored_numbers(node), stored_data(node)};
}

const Setting* Evaluator::data(const Node& node, const Attribute& attribute) {
    const auto found = all_data(node).find(attribute);
    return found != all_data(node).end() ? found->second : nullptr;
}

std::set<int> Evaluator::indices_of(const Node& node, std::string_view array) {
    std::set<int> indices;
    const auto add = [&](const auto& items) {
        for (auto item = items.lower_bound(Attribute(array, 0));
             item != items.end() && item->first.name == array; ++item) {
            indices.insert(item->first.indices[0]);
        }
    };
    add(node.inputs);
    add(all_numbers(node));
    add(all_data(node));
    return indices;
}

Output Evaluator::value_of(const Node& node, const Attribute& attribute, bool is_matrix) {
    const auto [place, is_new] = known_.try_emplace({&node, attribute});
    Known& known = place->second;
    if (is_new) {
        if (depth_ >= kDeepest) {
            throw FormatError("a chain of connections is over 1,500 long, which is the limit");
        }
        ++depth_;
        try {
            known.output = evaluate(node, attribute, is_matrix);
        } catch (const NeedsMaya&) {
            known.failure = std::current_exception();
        }
        --depth_;
        known.is_done = true;
    }
    if (!known.is_done) {
        refuse(node, "depends on itself", kBakeKeys);
    }
    if (known.failure) {
        std::rethrow_exception(known.failure);
    }
    return known.output;
}

Output Evaluator::evaluate(const Node& node, const Attribute& attribute, bool is_matrix) {
    const int part = attribute.part;
    if (attribute.name == "rotate") {
        check_for_ik(node);
    }
    if (const Plug* source = node.input(attribute); source != nullptr) {
        return value_of(*source->node, source->attribute, is_matrix);
    }
    if (const Plug* whole = node.input(attribute.with_part(Attribute::kNone)); whole != nullptr) {
        return value_of(*whole->node, whole->attribute.with_part(part), is_matrix);
    }
    const Output output = compute(*this, node, attribute);
    if (output.index() != 0 && attribute.name != "nodeState" && constant(node, "nodeState") != 0) {
        refuse(node, "is switched off", "switch it on or delete it");
    }
    return output.index() != 0 ? output : held_value(node, attribute, is_matrix);
}

Output Evaluator::held_value(const Node& node, const Attribute& attribute, bool is_matrix) {
    const AttributeInfo& info = *node.find(attribute.name);
    if (is_matrix) {
        const Setting* setting = data(node, attribute);
        return Matrix(setting != nullptr ? read_matrix(Words(setting->values)) : glm::dmat4(1));
    }
    if (info.unit == Unit::kData) {
        return {};
    }
    if (info.part_count > 0 && attribute.part == Attribute::kNone) {
        const auto part = [&](int index) {
            return index < info.part_count ? number(node, attribute.with_part(index)) : Number();
        };
        return combine([](double x, double y, double z) { return glm::dvec3(x, y, z); }, part(0),
                       part(1), part(2));
    }
    const auto found = all_numbers(node).find(attribute);
    return Number(found != all_numbers(node).end() ? found->second
                                                   : info.absent[std::max(attribute.part, 0)]);
}

Number Evaluator::number(const Node& node, const Attribute& attribute) {
    return as<Number>(value_of(node, attribute, false), node, attribute);
}
Vector Evaluator::vector(const Node& node, const Attribute& attribute) {
    return as<Vector>(value_of(node, attribute, false), node, attribute);
}
Matrix Evaluator::matrix(const Node& node, const Attribute& attribute) {
    return as<Matrix>(value_of(node, attribute, true), node, attribute);
}

double Evaluator::constant(const Node& node, const Attribute& attribute) {
    const Number value = number(node, attribute);
    if (value.varies()) {
        refuse(node, fmt::format("has an animated {}", attribute.name), "remove that animation");
    }
    return value.at(0);
}

}  // namespace kiln::formats::maya
