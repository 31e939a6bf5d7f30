#include "formats/gltf/nodes.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>

#include "formats/gltf/cameras_and_lights.h"
#include "formats/gltf/properties.h"
#include "formats/scene/space.h"

namespace kiln::formats::gltf {
namespace {

void set_instance_attribute(const std::string& name, const Accessor& accessor, std::size_t instance,
                            SceneNode& node) {
    if (name == "TRANSLATION") {
        node.local.translation = xyz(accessor.vector(instance));
    } else if (name == "ROTATION") {
        node.local.rotation = to_rotation(accessor.vector(instance));
    } else if (name == "SCALE") {
        node.local.scale = xyz(accessor.vector(instance));
    } else {
        SceneProperty& property = node.properties.emplace_back(SceneProperty{.name = name});
        for (std::size_t at = 0; at < accessor.width(); ++at) {
            property.numbers.push_back(accessor.number(instance, at));
        }
    }
}

std::string label_of(const std::string& name, std::size_t index) {
    return name.empty() ? std::to_string(index) : fmt::format("\"{}\"", name);
}

std::string name_of(const tinygltf::Model& model, int node) {
    const std::string& name = model.nodes[node].name;
    return name.empty() ? fmt::format("nodes[{}]", node) : name;
}

/// Returns each node's parent, or -1. glTF allows only one, so the first counts.
std::vector<int> find_parents(Reading& reading) {
    const std::vector<tinygltf::Node>& nodes = reading.model.nodes;
    std::vector<int> parents(nodes.size(), -1);
    for (int parent = 0; parent < std::ssize(nodes); ++parent) {
        for (const int child : nodes[parent].children) {
            if (item_at(parents, child, "node") < 0) {
                parents[child] = parent;
            } else if (parents[child] != parent) {
                reading.omit(
                    fmt::format(R"(the copy of "{}" under its second parent "{}")",
                                name_of(reading.model, child), name_of(reading.model, parent)),
                    "give each parent a node of its own");
            }
        }
    }
    return parents;
}

class NodeReader {
public:
    explicit NodeReader(Reading& reading)
        : reading_(reading), model_(reading.model), parents_(find_parents(reading)) {
        reading.node_indices.assign(model_.nodes.size(), kNoIndex);
    }

    std::vector<int> read() {
        for (const int root : drawn_roots()) {
            add_tree_of(root);
        }
        const std::vector<int> drawn = added_;
        for (const int node : drawn) {
            add_cameras_and_lights(reading_, node);
            add_bones_of(model_.nodes[node]);
        }
        if (!report_other_scenes()) {
            report_unused_meshes(drawn);
        }
        add_file_properties();
        return drawn;
    }

private:
    const tinygltf::Scene& default_scene() const {
        return item_at(model_.scenes, std::max(model_.defaultScene, 0), "scene");
    }

    /// A file without scenes is a library of its nodes.
    std::vector<int> drawn_roots() const {
        if (!model_.scenes.empty()) {
            return default_scene().nodes;
        }
        std::vector<int> roots;
        for (std::size_t node = 0; node < parents_.size(); ++node) {
            if (parents_[node] < 0) {
                roots.push_back(static_cast<int>(node));
            }
        }
        return roots;
    }

    void add_tree_of(int node) {
        if (item_at(reading_.node_indices, node, "node") != kNoIndex) {
            return;
        }
        for (std::size_t depth = 1; parents_[node] >= 0; ++depth) {
            check_node_depth(depth);
            node = parents_[node];
        }
        add_branch(node, kNoIndex, 1);
    }

    void add_branch(int node, std::uint32_t parent, std::size_t depth) {
        check_node_depth(depth);
        const tinygltf::Node& from = model_.nodes[node];
        const tinygltf::Value& visible =
            member_of(extension_in(from.extensions, "KHR_node_visibility"), "visible");
        SceneNode added{.name = name_of(model_, node),
                        .parent = parent,
                        .is_hidden = visible.IsBool() && !visible.Get<bool>()};
        added.local = local_of(from, added.name);
        add_properties("", from.extras, added.properties);
        reading_.node_indices[node] = reading_.add_node(std::move(added));
        added_.push_back(node);
        for (const int child : from.children) {
            if (parents_[child] == node && reading_.node_indices[child] == kNoIndex) {
                add_branch(child, reading_.node_indices[node], depth + 1);
            }
        }
    }

    Transform local_of(const tinygltf::Node& node, const std::string& name) {
        if (node.matrix.empty()) {
            return {xyz(floats_of(node.translation, 3, {})),
                    to_rotation(floats_of(node.rotation, 4, {0, 0, 0, 1})),
                    xyz(floats_of(node.scale, 3, {1, 1, 1}))};
        }
        if (node.matrix.size() != 16) {
            throw_damaged(fmt::format("the matrix of \"{}\" lacks numbers", name));
        }
        const glm::dmat4 matrix = glm::make_mat4(node.matrix.data());
        if (has_shear(matrix)) {
            reading_.omit(fmt::format("the shear of \"{}\"", name),
                          "freeze or apply its transform");
        }
        return decompose(matrix);
    }

    /// Some programs leave a skeleton out of the scene that draws its mesh.
    void add_bones_of(const tinygltf::Node& node) {
        if (node.skin >= 0) {
            for (const int joint : item_at(model_.skins, node.skin, "skin").joints) {
                add_tree_of(joint);
            }
        }
    }

    /// Reports the scenes that are left out, and returns whether there are any.
    bool report_other_scenes() {
        bool has_others = false;
        const auto is_left_out = [&](int node) {
            return item_at(reading_.node_indices, node, "node") == kNoIndex;
        };
        for (std::size_t index = 0; index < model_.scenes.size(); ++index) {
            if (const tinygltf::Scene& scene = model_.scenes[index];
                std::ranges::any_of(scene.nodes, is_left_out)) {
                reading_.omit(fmt::format("the further scene {}", label_of(scene.name, index)),
                              "export it as a file of its own");
                has_others = true;
            }
        }
        return has_others;
    }

    void report_unused_meshes(const std::vector<int>& drawn) {
        std::set<int> used;
        for (const int node : drawn) {
            used.insert(model_.nodes[node].mesh);
        }
        for (int mesh = 0; mesh < std::ssize(model_.meshes); ++mesh) {
            if (const std::string& name = model_.meshes[mesh].name; !used.contains(mesh)) {
                reading_.omit(fmt::format("the mesh {}, which no node of the scene has,",
                                          label_of(name, mesh)),
                              "put it in the scene, or delete it");
            }
        }
    }

    /// Only nodes have properties, so the first one takes those of the whole file.
    void add_file_properties() {
        if (reading_.scene.nodes.empty()) {
            return;
        }
        std::vector<SceneProperty>& properties = reading_.scene.nodes.front().properties;
        add_properties("scene", model_.extras, properties);
        if (!model_.scenes.empty()) {
            add_properties("scene", default_scene().extras, properties);
        }
        for (const tinygltf::Animation& animation : model_.animations) {
            add_properties("take." + animation.name, animation.extras, properties);
        }
    }

    Reading& reading_;
    const tinygltf::Model& model_;
    std::vector<int> parents_;
    std::vector<int> added_;
};

}  // namespace

std::vector<int> read_nodes(Reading& reading) { return NodeReader(reading).read(); }

std::vector<std::uint32_t> add_mesh_places(Reading& reading, int node) {
    const std::uint32_t owner = reading.node_indices[node];
    const tinygltf::Value& attributes = instance_attributes_of(reading.model.nodes[node]);
    std::map<std::string, Accessor> accessors;
    for (const std::string& name : attributes.Keys()) {
        accessors[name] = reading.accessor(index_in(attributes, name));
    }
    if (accessors.empty()) {
        return {owner};
    }
    const Accessor& first = accessors.begin()->second;
    std::vector<std::uint32_t> places;
    for (std::size_t instance = 0; instance < first.size(); ++instance) {
        SceneNode child{.name = fmt::format("instance{}", instance), .parent = owner};
        for (const auto& [name, accessor] : accessors) {
            accessor.require(first.size(), 1, 4);
            set_instance_attribute(name, accessor, instance, child);
        }
        places.push_back(reading.add_node(std::move(child)));
    }
    return places;
}

}  // namespace kiln::formats::gltf
