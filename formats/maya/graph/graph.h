// A scene as Maya holds it: nodes, their attributes' stored values, and the connections between
// attributes. Values stay in the file until they are asked for.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <numbers>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/maya/graph/schema.h"
#include "formats/maya/graph/values.h"

namespace kiln::formats::maya {

/// The units of a file's numbers.
struct Units {
    double centimeters = 1;
    double radians = std::numbers::pi / 180;
    double frame_rate = 24;
    int maya_version = 0;  ///< Such as 2024.
};

/// `.tg[2].ttx` is the name "targetTranslate", the index 2 and the part 0. The names on the way to
/// the last say nothing more, and are dropped.
struct Attribute {
    static constexpr int kNone = -1;

    Attribute(std::string_view own_name, int first = kNone, int second = kNone, int third = kNone)
        : name(own_name), indices{first, second, third} {}
    Attribute(const char* own_name) : Attribute(std::string_view(own_name)) {}

    /// Returns the same attribute with another part, which may be `kNone`.
    Attribute with_part(int index) const;
    friend auto operator<=>(const Attribute&, const Attribute&) = default;

    std::string_view name;
    std::array<int, 3> indices;
    int part = kNone;
};

struct Node;

struct Plug {
    Node* node = nullptr;
    Attribute attribute{""};

    friend auto operator<=>(const Plug&, const Plug&) = default;
};

/// One `setAttr`. With a range, as in `.vt[0:165]`, it sets `count` items from the last index on.
struct Setting {
    Attribute attribute{""};
    int count = 1;
    const Units* units = nullptr;
    Values values;
};

/// An attribute that the artist, or a tool, added to a node.
struct AddedAttribute {
    std::string name;
    std::string type;
    std::string choices;  ///< Such as "off:on=5".
    std::string parent;
    bool is_hidden = false;
};

struct Node {
    std::string type;
    std::string name;
    const Schema* schema = nullptr;
    const Units* units = nullptr;
    bool is_shared = false;  ///< One that every scene has, such as the camera "persp".
    std::string_view file;   ///< The path of the scene that made it.

    /// It is instanced once for each instance of each parent. Null is the top of the scene.
    std::vector<Node*> parents;
    std::vector<Node*> children;

    std::vector<Setting> settings;
    std::vector<Setting> unknown_settings;  ///< Only a node outside the hierarchy keeps them.
    std::map<Attribute, Plug> inputs;
    std::multimap<Attribute, Plug> outputs;

    std::vector<AddedAttribute> added;
    Schema added_schema;
    std::map<std::string, std::string, std::less<>> aliases;

    /// Returns the attribute's description, or null if Kiln does not know the attribute.
    const AttributeInfo* find(std::string_view attribute) const;

    /// Returns the plug that is connected to exactly this attribute, or null.
    const Plug* input(const Attribute& attribute) const;

    /// Returns a plug that is connected to the attribute, at any part or index, or null.
    const Plug* any_input(std::string_view attribute) const;

    /// Returns whether the node has children, or lies anywhere but once at the top of the scene.
    bool is_in_hierarchy() const {
        return !children.empty() || parents.size() != 1 || parents[0] != nullptr;
    }
};

/// Returns a node's name with its file's namespace, `prefix`. A name that starts with a colon is in
/// the root namespace.
std::string full_name(std::string_view name, const std::string& prefix);

class Graph {
public:
    Graph();

    /// Adds a node, which the graph owns. A null parent is the top of the scene. Throws
    /// `FormatError` past a million nodes.
    Node& add(std::string type, std::string name, Node* parent, const Units& units);

    /// Instances the node under a further parent.
    void add_parent(Node& node, Node* parent);

    /// Removes the node's instance under this parent.
    void remove_parent(Node& node, Node* parent);

    struct Found {
        Node* node = nullptr;
        int instance = 0;
    };

    /// Finds a node by its name or path. Each name gets `prefix`, unless it starts with a colon.
    /// The result's node is null if there is no match.
    Found find(std::string_view path, const std::string& prefix) const;

    /// Parses an attribute such as "wl[3].w[0:2]". The graph keeps the attribute's name alive.
    Setting parse_attribute(const Node& node, std::string_view text);

    /// Parses a plug such as "|arm|elbow.rx". The result's node is null if there is no such node.
    Plug parse_plug(std::string_view text, const std::string& prefix);

    /// Connects two plugs, in place of the target's earlier input. It skips a plug without a node.
    static void connect(const Plug& source, const Plug& target);

    /// Removes the connection between two plugs, if there is one.
    static void disconnect(const Plug& source, const Plug& target);

    /// Returns how many times the hierarchy holds the node.
    static int instance_count(const Node* node);

    /// Returns which of the node's instances lies under the parent's first instance.
    int first_instance_under(const Node& node, const Node* parent) const;

    /// Returns all nodes, in the order in which they were added.
    const std::deque<Node>& nodes() const { return nodes_; }

    /// Stores the text, and returns a view that lasts as long as the graph.
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    /// Stores the units, and returns a reference that lasts as long as the graph.
    const Units& keep(const Units& units) { return units_.emplace_back(units); }

private:
    Found find_by_name(std::string_view path, const std::string& prefix) const;
    Found descend(Found from, std::string_view path, const std::string& prefix) const;

    std::deque<Node> nodes_;
    std::deque<std::string> texts_;
    std::deque<Units> units_;
    std::set<std::string, std::less<>> unknown_names_;
    std::unordered_map<std::string_view, std::vector<Node*>> by_name_;
    std::map<std::pair<const Node*, std::string_view>, Node*> by_parent_;

    /// By node and parent, until the hierarchy changes.
    mutable std::map<std::pair<const Node*, const Node*>, int> first_instances_;
};

}  // namespace kiln::formats::maya
