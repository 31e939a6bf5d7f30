#include "formats/maya/graph/graph.h"

#include <algorithm>
#include <span>
#include <utility>

#include "formats/bytes/format_error.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/bytes/take_until.h"
#include "formats/scene/scene.h"

namespace kiln::formats::maya {
namespace {

constexpr int kMostInstances = 100'000;
constexpr int kHighestIndex = 500'000'000;

int to_index(std::string_view digits) {
    int index = -1;
    read_leading_number(digits, index);
    if (index < 0 || index > kHighestIndex) {
        throw_damaged("an attribute has a wrong index");
    }
    return index;
}

bool is_by_instance(std::string_view name) {
    return name == "instObjGroups" || (name.starts_with("world") && !name.starts_with("worldUp")) ||
           name == "parentMatrix" || name == "parentInverseMatrix";
}

int count_instances(const Node* node, std::size_t depth) {
    int count = node == nullptr ? 1 : 0;
    for (const Node* parent :
         node != nullptr ? std::span(node->parents) : std::span<Node* const>()) {
        check_node_depth(depth);
        count += count_instances(parent, depth + 1);
        if (count > kMostInstances) {
            throw FormatError(
                "a node is instanced over 100,000 times, which is the limit; split the scene");
        }
    }
    return count;
}

}  // namespace

std::string full_name(std::string_view name, const std::string& prefix) {
    return name.starts_with(':') ? std::string(name.substr(1)) : prefix + std::string(name);
}

Attribute Attribute::with_part(int index) const {
    Attribute changed = *this;
    changed.part = index;
    return changed;
}

const AttributeInfo* Node::find(std::string_view attribute) const {
    for (const Schema* names : {&added_schema, schema}) {
        if (const auto found = names->find(attribute); found != names->end()) {
            return &found->second;
        }
    }
    return nullptr;
}

const Plug* Node::input(const Attribute& attribute) const {
    const auto found = inputs.find(attribute);
    return found != inputs.end() ? &found->second : nullptr;
}

const Plug* Node::any_input(std::string_view attribute) const {
    const auto found = inputs.lower_bound(attribute);
    return found != inputs.end() && found->first.name == attribute ? &found->second : nullptr;
}

Graph::Graph() {
    const Units& units = keep(Units());
    for (const auto& [type, name] : {std::pair("time", "time1"),
                                     {"lambert", "lambert1"},
                                     {"standardSurface", "standardSurface1"},
                                     {"openPBRSurface", "openPBR_shader1"},
                                     {"shadingEngine", "initialShadingGroup"}}) {
        add(type, name, nullptr, units).is_shared = true;
    }
    connect(parse_plug("lambert1.oc", ""), parse_plug("initialShadingGroup.ss", ""));
}

Node& Graph::add(std::string type, std::string name, Node* parent, const Units& units) {
    check_node_count(nodes_.size() + 1);
    const Schema& schema = schema_of(type);
    Node& node = nodes_.emplace_back(Node{std::move(type), std::move(name), &schema, &units});
    by_name_[node.name].push_back(&node);
    add_parent(node, parent);
    return node;
}

void Graph::add_parent(Node& node, Node* parent) {
    first_instances_.clear();
    if (std::exchange(by_parent_[{parent, node.name}], &node) != &node) {
        node.parents.push_back(parent);
        if (parent != nullptr) {
            parent->children.push_back(&node);
        }
    }
}

void Graph::remove_parent(Node& node, Node* parent) {
    first_instances_.clear();
    std::erase(node.parents, parent);
    by_parent_.erase({parent, node.name});
    if (parent != nullptr) {
        std::erase(parent->children, &node);
    }
}

int Graph::instance_count(const Node* node) { return count_instances(node, 1); }

int Graph::first_instance_under(const Node& node, const Node* parent) const {
    if (node.parents.empty() || node.parents.front() == parent) {
        return 0;
    }
    if (!first_instances_.contains({&node, parent})) {
        int first = 0;
        for (const Node* each : node.parents) {
            first_instances_[{&node, each}] = first;
            first = std::min(first + instance_count(each), kMostInstances);
        }
    }
    return first_instances_[{&node, parent}];
}

Graph::Found Graph::descend(Found from, std::string_view path, const std::string& prefix) const {
    while (!path.empty()) {
        const auto child = by_parent_.find({from.node, full_name(take_until(path, '|'), prefix)});
        if (child == by_parent_.end()) {
            return {};
        }
        from = {child->second, from.instance + first_instance_under(*child->second, from.node)};
    }
    return from;
}

Graph::Found Graph::find(std::string_view path, const std::string& prefix) const {
    // An arrow leads to what lies under a shape, as an image plane does under its camera.
    if (const std::size_t arrow = path.find("->"); arrow != std::string_view::npos) {
        const Found shape = find_by_name(path.substr(0, arrow), prefix);
        path.remove_prefix(arrow + (path.substr(arrow).starts_with("->|") ? 3 : 2));
        const bool names_shape = shape.node != nullptr && !path.empty();
        const Found below = names_shape ? descend(shape, path, prefix) : Found();
        return below.node != nullptr || !names_shape ? below : find_by_name(path, prefix);
    }
    return find_by_name(path, prefix);
}

Graph::Found Graph::find_by_name(std::string_view path, const std::string& prefix) const {
    if (path.starts_with('|')) {
        return descend({}, path.substr(1), prefix);
    }
    const auto named = by_name_.find(full_name(take_until(path, '|'), prefix));
    if (named == by_name_.end()) {
        return {};
    }
    // A name was unique when it was written, so the newest node of that name is meant.
    for (std::size_t count = named->second.size(); count > 0; --count) {
        if (const Found found = descend({named->second[count - 1]}, path, prefix);
            found.node != nullptr) {
            return found;
        }
    }
    return {};
}

Setting Graph::parse_attribute(const Node& node, std::string_view text) {
    if (const auto alias = node.aliases.find(text); alias != node.aliases.end()) {
        text = alias->second;
    }
    Setting setting;
    Attribute& attribute = setting.attribute;
    for (std::size_t depth = 0; !text.empty();) {
        std::string_view step = take_until(text, '.');
        attribute.name = take_until(step, '[');
        if (!step.empty() && depth < attribute.indices.size()) {
            const int first = attribute.indices[depth++] = to_index(take_until(step, ':'));
            setting.count = step.empty() ? 1 : std::max(to_index(step) - first + 1, 0);
        }
    }
    const AttributeInfo* info = node.find(attribute.name);
    attribute.name = info != nullptr ? info->name : *unknown_names_.emplace(attribute.name).first;
    attribute.part = info != nullptr ? info->part : Attribute::kNone;
    return setting;
}

Plug Graph::parse_plug(std::string_view text, const std::string& prefix) {
    const auto [node, instance] = find(take_until(text, '.'), prefix);
    if (node == nullptr) {
        return {};
    }
    Plug plug{node, parse_attribute(*node, text).attribute};
    std::array<int, 3>& indices = plug.attribute.indices;
    // The path tells which instance is meant, unless an index does.
    const std::string_view first = text.substr(0, text.find('.'));
    if (const AttributeInfo* info = node->find(first);
        info != nullptr && is_by_instance(info->name)) {
        indices = {instance, indices[0], indices[1]};
    }
    return plug;
}

void Graph::connect(const Plug& source, const Plug& target) {
    if (source.node == nullptr || target.node == nullptr) {
        return;
    }
    // A set takes any number of members.
    if (target.attribute.name != "dagSetMembers") {
        if (const Plug* old = target.node->input(target.attribute);
            old != nullptr && target.node->find(target.attribute.name) != nullptr) {
            disconnect(Plug(*old), target);
        }
        target.node->inputs[target.attribute] = source;
    }
    source.node->outputs.emplace(source.attribute, target);
}

void Graph::disconnect(const Plug& source, const Plug& target) {
    if (source.node == nullptr || target.node == nullptr) {
        return;
    }
    if (const Plug* old = target.node->input(target.attribute); old != nullptr && *old == source) {
        target.node->inputs.erase(target.attribute);
    }
    const auto [first, end] = source.node->outputs.equal_range(source.attribute);
    const auto is_target = [&](const auto& it) {
        return it.second == target ||
               (it.second.node == target.node && target.attribute.name == "dagSetMembers");
    };
    if (const auto found = std::find_if(first, end, is_target); found != end) {
        source.node->outputs.erase(found);
    }
}

}  // namespace kiln::formats::maya
