#pragma once

#include <exception>
#include <map>
#include <variant>

#include "formats/maya/graph.h"
#include "formats/maya/signal.h"

namespace kiln::formats::maya {

inline constexpr std::string_view kBakeKeys = "bake the keys (Edit > Keys > Bake Simulation)";
inline constexpr std::string_view kDeleteHistory =
    "use Edit > Delete by Type > Non-Deformer History";

/// Throws `NeedsMaya`. `what` follows the node's name, and may be empty.
[[noreturn]] void refuse(const Node& node, std::string_view what, std::string_view mend);

/// Nothing for an attribute that the node does not compute, and only holds.
using Output = std::variant<std::monostate, Number, Vector, Matrix>;

/// Gives any attribute's value, through its connections. Each call throws `NeedsMaya` if the way
/// leads through a node that Kiln cannot evaluate.
class Evaluator {
public:
    explicit Evaluator(const Graph& graph);

    Number number(const Node& node, const Attribute& attribute);
    Vector vector(const Node& node, const Attribute& attribute);
    Matrix matrix(const Node& node, const Attribute& attribute);

    /// For what cannot be animated in a game.
    double constant(const Node& node, const Attribute& attribute);

    /// The first indices at which an array has values or connections.
    std::set<int> indices_of(const Node& node, std::string_view array);

    /// Null if the file has no value for it.
    const Setting* data(const Node& node, const Attribute& attribute);
    const std::map<Attribute, const Setting*>& all_data(const Node& node) {
        return stored(node).data;
    }
    const std::map<Attribute, double>& all_numbers(const Node& node) {
        return stored(node).numbers;
    }

    /// Whether an attribute, or a part of it, has a connection or other than its first value.
    bool is_changed(const Node& node, std::string_view attribute);

private:
    struct Stored {
        std::map<Attribute, double> numbers;
        std::map<Attribute, const Setting*> data;
    };

    struct Known {
        Output output;
        bool is_done = false;
        std::exception_ptr failure;
    };

    const Stored& stored(const Node& node);
    void check_for_ik(const Node& joint);
    Output value_of(const Node& node, const Attribute& attribute, bool is_matrix);
    Output work_out(const Node& node, const Attribute& attribute, bool is_matrix);
    Output held_value(const Node& node, const Attribute& attribute, bool is_matrix);

    std::map<const Node*, Stored> stored_;
    std::map<std::pair<const Node*, Attribute>, Known> known_;

    /// By joint, the IK handles that turn it, which they do without a connection.
    std::map<const Node*, std::set<const Node*>> solvers_;
    int depth_ = 0;
};

// One for each family of nodes.
Output evaluate_curve(Evaluator& evaluator, const Node& node, const Attribute& attribute);
Output evaluate_constraint(Evaluator& evaluator, const Node& node, const Attribute& attribute);
Output evaluate_hierarchy(Evaluator& evaluator, const Node& node, const Attribute& attribute);
Output evaluate_utility(Evaluator& evaluator, const Node& node, const Attribute& attribute);

}  // namespace kiln::formats::maya
