#pragma once

#include <exception>
#include <map>
#include <variant>

#include "formats/maya/evaluation/signal.h"
#include "formats/maya/graph/graph.h"

namespace kiln::formats::maya {

inline constexpr std::string_view kBakeKeys = "bake the keys (Edit > Keys > Bake Simulation)";
inline constexpr std::string_view kDeleteHistory =
    "use Edit > Delete by Type > Non-Deformer History";

/// Throws `NeedsMaya` for the node. In the message, `what` follows the node's name, and may be
/// empty.
[[noreturn]] void refuse(const Node& node, std::string_view what, std::string_view fix);

/// An output is `std::monostate` for an attribute that the node only stores, and does not compute.
using Output = std::variant<std::monostate, Number, Vector, Matrix>;

/// Gives any attribute's value, through its connections. Each call throws `NeedsMaya` if the way
/// leads through a node that Kiln cannot evaluate.
class Evaluator {
public:
    /// The graph must outlive the evaluator.
    explicit Evaluator(const Graph& graph);

    /// Returns a numeric attribute as a function of time.
    Number number(const Node& node, const Attribute& attribute);

    /// Returns an attribute of three numbers as a function of time.
    Vector vector(const Node& node, const Attribute& attribute);

    /// Returns a matrix attribute as a function of time.
    Matrix matrix(const Node& node, const Attribute& attribute);

    /// Returns a number that a game cannot animate. Throws `NeedsMaya` if it is animated.
    double constant(const Node& node, const Attribute& attribute);

    /// Returns the first-level indices at which an array has values or connections.
    std::set<int> indices_of(const Node& node, std::string_view array);

    /// Returns the stored value of an attribute that is not numeric, or null if the file has none.
    const Setting* data(const Node& node, const Attribute& attribute);

    /// Returns all of the node's stored values that are not numeric.
    const std::map<Attribute, const Setting*>& all_data(const Node& node) {
        return stored(node).data;
    }

    /// Returns all of the node's stored numbers.
    const std::map<Attribute, double>& all_numbers(const Node& node) {
        return stored(node).numbers;
    }

    /// Returns the number that the file stores for an attribute, whatever is connected to it.
    double stored_number(const Node& node, std::string_view attribute);

    /// Returns whether an attribute, or a part of it, has a connection or differs from its default.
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
    Output evaluate(const Node& node, const Attribute& attribute, bool is_matrix);
    Output held_value(const Node& node, const Attribute& attribute, bool is_matrix);

    std::map<const Node*, Stored> stored_;
    std::map<std::pair<const Node*, Attribute>, Known> known_;

    /// By joint, the IK handles that turn it, which they do without a connection.
    std::map<const Node*, std::set<const Node*>> solvers_;
    int depth_ = 0;
};

// The evaluator calls one of these for each family of nodes.
/// Computes an output of an animation curve.
Output evaluate_curve(Evaluator& evaluator, const Node& node, const Attribute& attribute);

/// Computes an output of a constraint.
Output evaluate_constraint(Evaluator& evaluator, const Node& node, const Attribute& attribute);

/// Computes an output of a node in the hierarchy, such as its world matrix.
Output evaluate_hierarchy(Evaluator& evaluator, const Node& node, const Attribute& attribute);

/// Computes an output of a utility node, such as multiplyDivide.
Output evaluate_utility(Evaluator& evaluator, const Node& node, const Attribute& attribute);

}  // namespace kiln::formats::maya
