#pragma once

#include <map>
#include <optional>
#include <vector>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/scene/scene.h"
#include "formats/scene/space.h"

namespace kiln::formats::maya {

/// One of the places at which the hierarchy holds a node.
struct NodeInstance {
    const Node* node = nullptr;
    int instance = 0;

    friend auto operator<=>(const NodeInstance&, const NodeInstance&) = default;
};

/// A mesh, a camera or the like, and the scene's node that it stands at.
struct PlacedShape {
    NodeInstance shape;
    std::uint32_t node = 0;
};

/// What the parts that fill the scene share.
struct Reading {
    Evaluator& evaluator;
    Space space;
    double now = 0;               ///< The frame at which the scene was saved, in seconds.
    std::vector<double> moments;  ///< `now`, and the times of the frames that are played.
    Scene scene;

    std::map<NodeInstance, std::uint32_t> nodes;
    std::vector<PlacedShape> shapes;

    /// One for each of the scene's nodes, and for each of its channels.
    std::vector<Signal<Transform>> locals;
    std::vector<Number> channels;

    /// Adds an animatable channel to the scene, and returns its index.
    std::uint32_t add_channel(std::uint32_t node, std::string name, const Number& value) {
        scene.channels.push_back({node, std::move(name), static_cast<float>(value.at(now))});
        channels.push_back(value);
        return static_cast<std::uint32_t>(channels.size() - 1);
    }

    /// Records that something is left out of the scene, and how the artist can fix that.
    void omit(const std::string& what, std::string_view fix) {
        scene.omissions.push_back(what + " is left out; " + std::string(fix));
    }

    /// Returns the current value of an attribute that a pack cannot animate. If it is animated,
    /// that is recorded as left out.
    template <class T>
    T still(const Node& node, std::string_view attribute, const Signal<T>& value) {
        if (value.varies()) {
            omit("the animation of \"" + node.name + "." + std::string(attribute) + "\"",
                 "remove it, and change the value in the game");
        }
        return value.at(now);
    }

    /// Returns the current value, and adds a channel for it if it is animated.
    float follow(std::uint32_t node, std::string name, const Number& value) {
        if (value.varies()) {
            add_channel(node, std::move(name), value);
        }
        return static_cast<float>(value.at(now));
    }
};

/// Fills the scene's nodes, and lists the shapes at them.
void read_hierarchy(const Graph& graph, Reading& reading);

/// Fills the scene's meshes, instances, materials and bind places.
void read_meshes(Reading& reading);

/// Returns whether an artist may see or hear the node in Maya, and a game would not.
bool is_unread(const Node& node);

/// Records that such a node is left out.
void report_unread(const Node& node, Reading& reading);

/// Fills the scene's cameras, lights and splines.
void read_other_shapes(Reading& reading);

/// Returns an attribute that the artist added, or nothing if it is Maya's own or has no value. If
/// it is animated, it becomes a channel of the scene's node at `index`, which may be `kNoIndex`.
std::optional<SceneProperty> read_property(const Node& node, const AddedAttribute& added,
                                           std::uint32_t index, Reading& reading);

/// Copies the attributes that the artist added to the scene's node at `index`.
void read_properties(const Node& node, std::uint32_t index, Reading& reading);

}  // namespace kiln::formats::maya
