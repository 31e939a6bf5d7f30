#include "formats/maya/obstacles.h"

#include <algorithm>

#include "formats/maya/geometry/history.h"
#include "formats/maya/needs_maya.h"

namespace kiln::formats::maya {
namespace {

/// A node that Kiln does not know has its attributes under the names in the file.
bool takes_geometry(const Node& node, std::string_view attribute) {
    constexpr std::array kNames{
        "inMesh", "inputPolymesh", "inputPoly", "inputGeometry", "inputGeomTarget", "ip", "ig"};
    return !node.added_schema.contains(attribute) && std::ranges::count(kNames, attribute) > 0;
}

class ObstacleFinder {
public:
    explicit ObstacleFinder(Evaluator& evaluator) : evaluator_(evaluator), history_(evaluator) {}

    std::set<std::string> find(const Graph& graph) {
        for (const Node& node : graph.nodes()) {
            if (node.type == "joint") {
                try_transforms(node);
            } else if (node.type == "mesh" &&
                       evaluator_.stored_number(node, "intermediateObject") == 0) {
                try_transforms(node);
                attempt([&] { history_.of_mesh(node); });
                list_history(node);
            }
        }
        return std::move(types_);
    }

private:
    template <class Step>
    void attempt(const Step& step) {
        try {
            step();
        } catch (const NeedsMaya& error) {
            types_.insert(error.node_type);
        } catch (const FormatError&) {
            // The scene is for Maya to judge, which may well read what Kiln cannot.
            return;
        }
    }

    /// Visits a node, and those that each visit adds, unless an earlier walk has visited them.
    template <class Visit>
    static void walk(const Node& start, std::set<const Node*>& seen, const Visit& visit) {
        std::vector<const Node*> pending{&start};
        while (!pending.empty()) {
            const Node* node = pending.back();
            pending.pop_back();
            if (node != nullptr && seen.insert(node).second) {
                visit(*node, pending);
            }
        }
    }

    void try_transforms(const Node& start) {
        walk(start, placed_, [&](const Node& node, std::vector<const Node*>& pending) {
            pending.insert(pending.end(), node.parents.begin(), node.parents.end());
            if (is_plain_transform(node.type)) {
                for (const char* attribute : {"translate", "rotate", "scale"}) {
                    attempt([&] { evaluator_.vector(node, attribute); });
                }
            }
        });
    }

    /// Evaluation stops at the first such node, so the rest are found by their connections.
    void list_history(const Node& mesh) {
        walk(mesh, listed_, [&](const Node& node, std::vector<const Node*>& pending) {
            if (!History::knows(node.type)) {
                types_.insert(node.type);
            }
            for (const auto& [attribute, source] : node.inputs) {
                if (takes_geometry(node, attribute.name)) {
                    pending.push_back(source.node);
                }
            }
        });
    }

    Evaluator& evaluator_;
    History history_;
    std::set<const Node*> placed_;
    std::set<const Node*> listed_;
    std::set<std::string> types_;
};

}  // namespace

std::set<std::string> find_obstacles(const Graph& graph, Evaluator& evaluator) {
    return ObstacleFinder(evaluator).find(graph);
}

}  // namespace kiln::formats::maya
