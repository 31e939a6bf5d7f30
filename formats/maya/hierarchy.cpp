#include <fmt/core.h>

#include <algorithm>

#include "formats/maya/needs_maya.h"
#include "formats/maya/reading.h"
#include "formats/maya/transforms.h"

namespace kiln::formats::maya {
namespace {

using glm::dmat4;

constexpr std::size_t kMostPlaces = 1'000'000;

template <class T>
bool is_always(const Signal<T>& signal, const T& value) {
    return !signal.varies() && signal.at(0) == value;
}

/// In order of how much it matters that a branch is right.
enum class Content { kNothing, kJointsOrViews, kMeshes };

class HierarchyReader {
public:
    explicit HierarchyReader(Reading& reading)
        : reading_(reading), evaluator_(reading.evaluator), scene_(reading.scene) {}

    void add_branch(NodeInstance place, std::uint32_t parent, std::size_t depth) {
        const Node& node = *place.node;
        check_node_depth(depth);
        if (scene_.nodes.size() + reading_.shapes.size() > kMostPlaces) {
            throw FormatError(
                "with its instances the scene has over a million nodes, which is the limit; split "
                "it");
        }
        if (!is_plain_transform(node.type)) {
            add_shape(place, parent);
            return;
        }
        const std::optional<std::uint32_t> index = try_to_add_node(place, parent);
        for (const Node* child : index ? std::span(node.children) : std::span<Node* const>()) {
            add_branch({child, place.instance + first_instance(*child, node)}, *index, depth + 1);
        }
    }

private:
    /// Worked out for all of a node's parents at once.
    int first_instance(const Node& child, const Node& parent) {
        if (child.parents.size() == 1) {
            return 0;
        }
        if (!first_instances_.contains({&child, &parent})) {
            int first = 0;
            for (const Node* each : child.parents) {
                first_instances_[{&child, each}] = first;
                first += Graph::instance_count(each);
            }
        }
        return first_instances_[{&child, &parent}];
    }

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
        if (!node.children.empty() && content_of(node) != Content::kNothing) {
            refuse(node, "", "move what is under it into a group, and " + std::string(kBakeKeys));
        }
        if (parent != kNoIndex && !is_intermediate(node)) {
            reading_.shapes.push_back({place, parent});
        }
    }

    /// A branch that is only part of the rig need not hold the scene up.
    std::optional<std::uint32_t> try_to_add_node(NodeInstance place, std::uint32_t parent) {
        const Node& node = *place.node;
        SceneNode added{.name = node.name, .parent = parent, .is_joint = node.type == "joint"};
        try {
            reading_.locals.push_back(local_of(place, added));
        } catch (const NeedsMaya& error) {
            if (content_of(node) != Content::kNothing) {
                throw;
            }
            scene_.omissions.push_back(
                fmt::format("\"{}\" is left out, since {}", node.name, error.what()));
            return std::nullopt;
        }
        const auto index = static_cast<std::uint32_t>(scene_.nodes.size());
        added.local = reading_.locals.back().at(reading_.now);
        scene_.nodes.push_back(std::move(added));
        places_.push_back(place);
        reading_.nodes[place] = index;
        scene_.nodes[index].is_hidden =
            reading_.follow(index, "visibility", visibility_of(node)) == 0;
        read_properties(node, index, reading_);
        return index;
    }

    /// Whether its own attributes make a transform that Kiln has as it is.
    bool is_plain(const Node& node) {
        return is_always(evaluator_.matrix(node, "offsetParentMatrix"), dmat4(1)) &&
               is_always(evaluator_.vector(node, "shear"), glm::dvec3(0)) &&
               evaluator_.constant(node, "inheritsTransform") != 0;
    }

    Signal<Transform> local_of(NodeInstance place, SceneNode& added) {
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
            return combine([space](const Placement& it) { return space.transform(it.plain()); },
                           placement_of(evaluator_, node));
        }
        const Matrix local = matrix_under_parent(place, added.parent);
        if (has_shear(local.at(reading_.now))) {
            scene_.omissions.push_back(
                fmt::format("the shear of \"{}\" is left out; freeze its transform", node.name));
        }
        return combine([space](const dmat4& it) { return decompose(space.transform(it)); }, local);
    }

    Matrix matrix_under_parent(NodeInstance place, std::uint32_t parent) {
        const Node& node = *place.node;
        const Matrix own = combine(std::multiplies(), evaluator_.matrix(node, "offsetParentMatrix"),
                                   evaluator_.matrix(node, "matrix"));
        if (parent == kNoIndex || evaluator_.constant(node, "inheritsTransform") != 0) {
            return own;
        }
        return combine(std::multiplies(),
                       evaluator_.matrix(*places_[parent].node,
                                         {"worldInverseMatrix", places_[parent].instance}),
                       own);
    }

    /// Rigs show and hide their controls by nodes of all kinds, and only a mesh's must be right.
    Number visibility_of(const Node& node) {
        try {
            Number shown = evaluator_.number(node, "visibility");
            if (const Plug* layer = node.input("drawOverride");
                layer != nullptr && layer->node->type == "displayLayer") {
                shown = combine(std::multiplies(), shown,
                                evaluator_.number(*layer->node, "visibility"));
            }
            return combine([](double it) { return it != 0 ? 1.0 : 0.0; }, shown);
        } catch (const NeedsMaya&) {
            if (content_of(node) == Content::kMeshes) {
                throw;
            }
            return 1.0;
        }
    }

    Reading& reading_;
    Evaluator& evaluator_;
    Scene& scene_;
    std::vector<NodeInstance> places_;  ///< One for each of the scene's nodes.
    std::set<const Node*> exact_;       ///< Those whose scale is the same in Kiln.
    std::map<const Node*, Content> contents_;
    std::map<std::pair<const Node*, const Node*>, int> first_instances_;
};

}  // namespace

void read_hierarchy(const Graph& graph, Reading& reading) {
    HierarchyReader reader(reading);
    for (const Node& node : graph.nodes()) {
        // The shared ones are the cameras of Maya's own views.
        if (std::ranges::count(node.parents, nullptr) > 0 && !node.is_shared &&
            (is_plain_transform(node.type) || !node.children.empty())) {
            reader.add_branch({&node, Graph::first_instance_under(node, nullptr)}, kNoIndex, 1);
        }
    }
}

}  // namespace kiln::formats::maya
