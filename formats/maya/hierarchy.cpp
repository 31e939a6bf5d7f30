#include <fmt/format.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "formats/maya/evaluation/transforms.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/reading.h"

namespace kiln::formats::maya {
namespace {

using glm::dmat4;

template <class T>
bool is_always(const Signal<T>& signal, const T& value) {
    return !signal.varies() && signal.at(0) == value;
}

bool flattens(const dmat4& matrix) { return std::abs(glm::determinant(matrix)) < 1e-12; }

/// Returns whether a transform is only there for a camera's image plane.
bool holds_image_plane(const Node& node) {
    return node.children.size() == 1 && node.children[0]->type == "imagePlane";
}

/// Returns the rotation after which a matrix has no shear. It turns each pair of the matrix's axes
/// until they are at right angles (one-sided Jacobi).
dmat4 shear_axes(const dmat4& matrix) {
    constexpr int kTurns = 30;
    dmat4 rotation(1);
    for (int step = 0; step < kTurns; ++step) {
        const int about = step % 3;
        const glm::dvec4 first = matrix * rotation[(about + 1) % 3];
        const glm::dvec4 second = matrix * rotation[(about + 2) % 3];
        const double overlap = 2 * glm::dot(first, second);
        const double excess = glm::dot(first, first) - glm::dot(second, second);
        const double angle = std::atan2(excess < 0 ? -overlap : overlap, std::abs(excess)) / 2;
        rotation = glm::rotate(rotation, angle, glm::dvec3(dmat4(1)[about]));
    }
    return rotation;
}

/// A node's transform under its parent.
struct Local {
    Signal<Transform> own;

    /// A transform cannot shear, but an uneven scale above a rotation can.
    std::optional<Transform> stretch;
};

/// What a branch of the hierarchy holds, from the least important to the most.
enum class Content { kNothing, kJointsOrViews, kMeshes };

class HierarchyReader {
public:
    HierarchyReader(const Graph& graph, Reading& reading)
        : graph_(graph), reading_(reading), evaluator_(reading.evaluator), scene_(reading.scene) {}

    void add_branch(NodeInstance place, std::uint32_t parent, std::size_t depth) {
        const Node& node = *place.node;
        check_node_depth(depth);
        check_node_count(scene_.nodes.size() + reading_.shapes.size());
        if (!is_plain_transform(node.type)) {
            add_shape(place, parent);
            return;
        }
        const std::optional<std::uint32_t> index = try_to_add_node(place, parent);
        if (!index) {
            return;
        }
        for (const Node* child : node.children) {
            add_branch({child, place.instance + graph_.first_instance_under(*child, &node)}, *index,
                       depth + 1);
        }
    }

private:
    bool is_intermediate(const Node& node) {
        return evaluator_.constant(node, "intermediateObject") != 0;
    }

    Content content_of(const Node& node, std::size_t depth = 1) {
        check_node_depth(depth);
        if (const auto known = contents_.find(&node); known != contents_.end()) {
            return known->second;
        }
        const bool is_view =
            node.type == "joint" || node.type == "camera" || node.type.ends_with("Light");
        Content content = is_view ? Content::kJointsOrViews : Content::kNothing;
        content = node.type == "mesh" && !is_intermediate(node) ? Content::kMeshes : content;
        for (const Node* child : node.children) {
            content = std::max(content, content_of(*child, depth + 1));
        }
        return contents_[&node] = content;
    }

    void add_shape(NodeInstance place, std::uint32_t parent) {
        const Node& node = *place.node;
        for (const Node* child : node.children) {
            if (content_of(*child) != Content::kNothing) {
                refuse(node, "",
                       "move what is under it into a group, and " + std::string(kBakeKeys));
            }
            if (is_plain_transform(child->type) && !holds_image_plane(*child)) {
                reading_.omit(
                    fmt::format(R"("{}", under the {} "{}",)", child->name, node.type, node.name),
                    "move it into a group");
            }
        }
        if (node.is_in_hierarchy() && is_intermediate(node)) {
            return;
        }
        if (is_unread(node)) {
            report_unread(node, reading_);
        } else if (parent != kNoIndex) {
            // Only nodes can be hidden, so a mesh that hides by itself gets one.
            const bool hides = node.type == "mesh" && !is_always(visibility_of(node), 1.0);
            reading_.shapes.push_back(
                {place, hides ? add_node(place, {node.name, parent}, Transform(), 1.0) : parent});
        }
    }

    std::uint32_t add_node(NodeInstance place, SceneNode added, const Signal<Transform>& local,
                           const Number& shown_by_others) {
        const auto index = static_cast<std::uint32_t>(scene_.nodes.size());
        added.local = local.at(reading_.now);
        const Number shown =
            combine(std::multiplies(), visibility_of(*place.node), shown_by_others);
        added.is_hidden = reading_.follow(index, "visibility", shown) == 0;
        scene_.nodes.push_back(std::move(added));
        reading_.locals.push_back(local);
        places_.push_back(place);
        reading_.nodes[place] = index;
        return index;
    }

    /// Adds a transform. One that needs Maya is left out with a warning if it holds only parts of
    /// the rig.
    std::optional<std::uint32_t> try_to_add_node(NodeInstance place, std::uint32_t parent) {
        const Node& node = *place.node;
        SceneNode added{.name = node.name, .parent = parent, .is_joint = node.type == "joint"};
        Local local;
        try {
            local = local_of(place, added);
        } catch (const NeedsMaya& error) {
            if (content_of(node) != Content::kNothing) {
                throw;
            }
            scene_.omissions.push_back(
                fmt::format("\"{}\" is left out, since {}", node.name, error.what()));
            return std::nullopt;
        }
        // One that was moved to the top still hides with the nodes that it stood under.
        Number shown(1.0);
        for (std::uint32_t above = parent; above != added.parent;
             above = scene_.nodes[above].parent) {
            shown = combine(std::multiplies(), shown, visibility_of(*places_[above].node));
        }
        if (local.stretch) {
            added.parent =
                add_node(place, {node.name + "_shear", added.parent}, *local.stretch, 1.0);
        }
        const std::uint32_t index = add_node(place, std::move(added), local.own, shown);
        read_properties(node, index, reading_);
        return index;
    }

    /// Returns whether a node has no shear and no offset matrix, and inherits its parent's
    /// transform.
    bool is_plain(const Node& node) {
        return is_always(evaluator_.matrix(node, "offsetParentMatrix"), dmat4(1)) &&
               is_always(evaluator_.vector(node, "shear"), glm::dvec3(0)) &&
               evaluator_.constant(node, "inheritsTransform") != 0;
    }

    Local local_of(NodeInstance place, SceneNode& added) {
        const Node& node = *place.node;
        const Space& space = reading_.space;
        const bool compensates =
            added.is_joint && evaluator_.constant(node, "segmentScaleCompensate") != 0;
        const Plug* undone = compensates ? node.input("inverseScale") : nullptr;
        const bool undoes_parent = undone != nullptr && added.parent != kNoIndex &&
                                   undone->node == places_[added.parent].node &&
                                   undone->attribute == "scale" && exact_.contains(undone->node);
        if (is_plain(node) && (undoes_parent || !compensates ||
                               is_always(evaluator_.vector(node, "inverseScale"), glm::dvec3(1)))) {
            added.inherit = undoes_parent ? Inherit::kNoScale : Inherit::kWhole;
            exact_.insert(&node);
            return {combine(
                [space](const TransformAttributes& it) {
                    return space.transform(it.without_shear());
                },
                transform_attributes_of(evaluator_, node))};
        }
        const Matrix local = matrix_under_parent(node, added.parent);
        const auto to_transform = [space](const dmat4& it) {
            return decompose(space.transform(it));
        };
        if (!ever(local, has_shear)) {
            return {combine(to_transform, local)};
        }
        if (local.varies() || added.is_joint || flattens(local.at(0))) {
            refuse(node, "is sheared", "freeze its transform, and scale what drives it evenly");
        }
        const dmat4 axes = shear_axes(local.at(0));
        return {to_transform(glm::transpose(axes)), to_transform(local.at(0) * axes)};
    }

    bool ever(const Matrix& matrix, bool (*holds)(const dmat4&)) const {
        const auto moments = std::span(reading_.moments);
        return std::ranges::any_of(matrix.varies() ? moments : moments.first(1),
                                   [&](double time) { return holds(matrix.at(time)); });
    }

    /// A node that does not inherit undoes its parent's transform. If that is scaled unevenly it
    /// cannot, and goes to the top of the scene instead.
    Matrix matrix_under_parent(const Node& node, std::uint32_t& parent) {
        Matrix own = combine(std::multiplies(), evaluator_.matrix(node, "offsetParentMatrix"),
                             evaluator_.matrix(node, "matrix"));
        if (parent == kNoIndex || evaluator_.constant(node, "inheritsTransform") != 0) {
            return own;
        }
        const auto [above, instance] = places_[parent];
        const Matrix world = evaluator_.matrix(*above, {"worldMatrix", instance});
        Matrix undone = combine(std::multiplies(), combine(safe_inverse, world), own);
        if (ever(undone, has_shear) || ever(world, flattens)) {
            parent = kNoIndex;
            return own;
        }
        return undone;
    }

    /// Rigs show and hide their controls by nodes of all kinds, and only a mesh's must be right.
    Number visibility_of(const Node& node) {
        try {
            const auto all_show = [](auto... each) { return ((each != 0) && ...) ? 1.0 : 0.0; };
            return combine(all_show, evaluator_.number(node, "visibility"),
                           evaluator_.number(node, "lodVisibility"), override_of(node));
        } catch (const NeedsMaya&) {
            if (content_of(node) == Content::kMeshes) {
                throw;
            }
            return 1.0;
        }
    }

    Number override_of(const Node& node) {
        if (const Plug* layer = node.input("drawOverride");
            layer != nullptr && layer->node->type == "displayLayer") {
            return evaluator_.number(*layer->node, "visibility");
        }
        return combine([](double is_on, double shown) { return is_on != 0 ? shown : 1; },
                       evaluator_.number(node, "overrideEnabled"),
                       evaluator_.number(node, "overrideVisibility"));
    }

    const Graph& graph_;
    Reading& reading_;
    Evaluator& evaluator_;
    Scene& scene_;
    std::vector<NodeInstance> places_;  ///< One for each of the scene's nodes.
    std::set<const Node*> exact_;       ///< The nodes whose scale is the same in Kiln.
    std::map<const Node*, Content> contents_;
};

}  // namespace

void read_hierarchy(const Graph& graph, Reading& reading) {
    HierarchyReader reader(graph, reading);
    for (const Node& node : graph.nodes()) {
        // The shared ones are the cameras of Maya's own views.
        if (std::ranges::count(node.parents, nullptr) > 0 && !node.is_shared &&
            (is_plain_transform(node.type) || is_unread(node) || !node.children.empty())) {
            reader.add_branch({&node, graph.first_instance_under(node, nullptr)}, kNoIndex, 1);
        }
    }
}

}  // namespace kiln::formats::maya
