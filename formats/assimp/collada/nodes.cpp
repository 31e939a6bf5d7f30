#include "formats/assimp/collada/nodes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/assimp/collada/cameras_and_lights.h"
#include "formats/assimp/collada/transforms.h"
#include "formats/assimp/phong.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats::collada {
namespace {

/// What programs note of a node for their own editors and renderers.
const std::set<std::string_view> kEditorSettings{"originalMayaNodeId",
                                                 "layer",
                                                 "roll",
                                                 "tip_x",
                                                 "tip_y",
                                                 "tip_z",
                                                 "connect",
                                                 "param",
                                                 "helper",
                                                 "primary_visibility",
                                                 "secondary_visibility",
                                                 "visibility"};

const XmlNode& instanced_node(const Document& document, const XmlNode& instance) {
    const XmlNode& node = document.find("node", instance["url"]);
    return exists(node) ? node : document.find("visual_scene", instance["url"]);
}

/// Counts what a branch would come to with its instances, without making them.
class NodeCounter {
public:
    explicit NodeCounter(const Document& document) : document_(document) {}

    std::size_t count(const XmlNode& node, std::size_t depth) {
        check_node_depth(depth);
        if (const auto known = counts_.find(&node); known != counts_.end()) {
            return known->second;
        }
        std::size_t total = 1;
        std::size_t bytes = name_of(node).size();
        for (const XmlNode& inner : node.children) {
            if (inner.name == "node" || inner.name == "instance_node") {
                total += count(inner.name == "node" ? inner : instanced_node(document_, inner),
                               depth + 1);
            } else {
                bytes += size_of(inner);
            }
        }
        total += bytes / kBytesOfANode;
        check_node_count(total);
        return counts_[&node] = total;
    }

private:
    /// A node with long texts or many parts costs more to copy, and so counts as several.
    static constexpr std::size_t kBytesOfANode = 1024;
    static constexpr std::size_t kBytesOfAnElement = 32;

    static std::size_t size_of(const XmlNode& element) {
        std::size_t bytes =
            kBytesOfAnElement + element.name.size() + element.text.size() + element["url"].size();
        for (const XmlNode& inner : element.children) {
            bytes += size_of(inner);
        }
        return bytes;
    }

    const Document& document_;
    std::map<const XmlNode*, std::size_t> counts_;
};

class NodeReader {
public:
    explicit NodeReader(Reading& reading) : reading_(reading), scene_(reading.scene) {}

    void add_children(const XmlNode& element, std::uint32_t parent, std::uint32_t copy,
                      std::size_t depth) {
        for (const XmlNode& inner : children(element, "node")) {
            add_branch(inner, parent, copy, depth + 1);
        }
        for (const XmlNode& instance : children(element, "instance_node")) {
            const XmlNode& found = instanced_node(reading_.document, instance);
            if (exists(found) || exists(reading_.resolve(instance, "node"))) {
                add_branch(found, parent, ++copies_, depth + 1);
            }
        }
    }

    void add_branch(const XmlNode& element, std::uint32_t parent, std::uint32_t copy,
                    std::size_t depth) {
        check_node_depth(depth);
        const auto index = static_cast<std::uint32_t>(scene_.nodes.size());
        const glm::dmat4 local = product_of(read_steps(element));
        reading_.nodes.push_back(
            {.element = &element,
             .copy = copy,
             .world = parent == kNoIndex ? local : reading_.nodes[parent].world * local});
        scene_.nodes.push_back(
            {name_of(element), parent, decompose(reading_.space.transform(local))});
        if (has_shear(local)) {
            reading_.omit(fmt::format("the shear of \"{}\"", name_of(element)),
                          "freeze or apply its transform");
        }
        reading_.omit_others(element,
                             {"node", "matrix", "translate", "rotate", "scale", "lookat", "skew",
                              "instance_node", "instance_geometry", "instance_controller",
                              "instance_camera", "instance_light", "evaluate_scene"});
        read_extras(element, index);
        read_cameras_and_lights(index, reading_);
        add_children(element, index, copy, depth);
        reading_.nodes[index].end = static_cast<std::uint32_t>(scene_.nodes.size());
    }

private:
    void read_extras(const XmlNode& element, std::uint32_t index) {
        SceneNode& node = scene_.nodes[index];
        if (const XmlNode& visibility = extra(element, "visibility"); exists(visibility)) {
            node.is_hidden = number_in(visibility, 1) == 0;
            reading_.drivables.insert(
                {{&visibility, 0}, {index, "visibility", number_in(visibility, 1)}});
        }
        for (const XmlNode* value : extras_of(element)) {
            const bool is_usual = value->name.ends_with("_shadows") && number_in(*value, 1) == 1;
            if (kEditorSettings.contains(value->name) || is_usual) {
                continue;
            }
            if (value->children.empty()) {
                node.properties.push_back(parse_property(value->name, value->text));
            }
            for (const XmlNode& inner : value->children) {
                node.properties.push_back(parse_property(name_of(inner), inner.text));
            }
        }
    }

    Reading& reading_;
    Scene& scene_;
    std::uint32_t copies_ = 0;
};

}  // namespace

void read_nodes(const XmlNode& visual_scene, Reading& reading) {
    NodeCounter(reading.document).count(visual_scene, 0);
    // The standard allows only nodes here, but some exporters put a mesh right in the scene.
    if (exists(child(visual_scene, "instance_geometry")) ||
        exists(child(visual_scene, "instance_controller"))) {
        NodeReader(reading).add_branch(visual_scene, kNoIndex, 0, 1);
        return;
    }
    reading.omit_others(visual_scene, {"node", "instance_node", "evaluate_scene"});
    NodeReader(reading).add_children(visual_scene, kNoIndex, 0, 0);
}

}  // namespace kiln::formats::collada
