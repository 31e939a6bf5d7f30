#include "pipeline/link/reach_tour.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kiln::pipeline {
namespace {

using ComponentIndex = std::uint32_t;

constexpr std::uint32_t kUnvisited = UINT32_MAX;

/// Nodes that all reach one another.
struct Component {
    std::vector<GraphNode> members;
    std::vector<ComponentIndex> targets;  ///< They all have lower indices.

    /// The component with the most targets in its reach, which costs most to leave and enter.
    ComponentIndex hub = 0;
};

/// The search keeps its own stack, since a chain of references may be of any length.
class Components {
public:
    explicit Components(const GraphEdges& edges) : edges_(edges), marks_(edges.size()) {}

    /// Returns a node's component, and finds those that it reaches.
    ComponentIndex of(GraphNode start) {
        if (marks_[start].order == kUnvisited) {
            open(start);
        }
        while (!path_.empty()) {
            auto& [node, next_edge] = path_.back();
            next_edge < edges_[node].size() ? follow(node, edges_[node][next_edge++]) : close();
        }
        return marks_[start].component;
    }

    const std::vector<Component>& all() const { return components_; }

private:
    struct Mark {
        std::uint32_t order = kUnvisited;
        std::uint32_t low_link = 0;
        ComponentIndex component = kUnvisited;
    };

    struct Visit {
        GraphNode node = 0;
        std::size_t next_edge = 0;
    };

    void open(GraphNode node) {
        marks_[node] = {visited_, visited_};
        ++visited_;
        path_.push_back({node});
        unassigned_.push_back(node);
    }

    void follow(GraphNode node, GraphNode target) {
        if (marks_[target].order == kUnvisited) {
            open(target);
        } else if (marks_[target].component == kUnvisited) {
            marks_[node].low_link = std::min(marks_[node].low_link, marks_[target].order);
        }
    }

    void close() {
        const GraphNode node = path_.back().node;
        path_.pop_back();
        if (marks_[node].low_link == marks_[node].order) {
            add_component(node);
        } else {
            Mark& parent = marks_[path_.back().node];
            parent.low_link = std::min(parent.low_link, marks_[node].low_link);
        }
    }

    void add_component(GraphNode root) {
        const auto index = static_cast<ComponentIndex>(components_.size());
        Component& component = components_.emplace_back();
        while (marks_[root].component == kUnvisited) {
            marks_[unassigned_.back()].component = index;
            component.members.push_back(unassigned_.back());
            unassigned_.pop_back();
        }
        for (const GraphNode member : component.members) {
            for (const GraphNode target : edges_[member]) {
                component.targets.push_back(marks_[target].component);
            }
        }
        std::vector<ComponentIndex>& targets = component.targets;
        std::erase(targets, index);
        std::ranges::sort(targets);
        targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
        component.hub = find_hub(index);
    }

    ComponentIndex find_hub(ComponentIndex index) const {
        const auto cost = [&](ComponentIndex it) {
            return components_[it].targets.size() + components_[it].members.size();
        };
        ComponentIndex hub = index;
        for (const ComponentIndex target : components_[index].targets) {
            if (const ComponentIndex other = components_[target].hub; cost(other) >= cost(hub)) {
                hub = other;
            }
        }
        return hub;
    }

    const GraphEdges& edges_;
    std::vector<Mark> marks_;
    std::uint32_t visited_ = 0;
    std::vector<Visit> path_;
    std::vector<GraphNode> unassigned_;
    std::vector<Component> components_;
};

class ReferenceCounts {
public:
    ReferenceCounts(const std::vector<Component>& components, const ReachVisitor& visitor)
        : components_(components), visitor_(visitor), counts_(components.size()) {}

    void acquire(ComponentIndex first) {
        spread(first, visitor_.enter, [](std::uint32_t& count) { return ++count == 1; });
    }

    void release(ComponentIndex first) {
        spread(first, visitor_.leave, [](std::uint32_t& count) { return --count == 0; });
    }

private:
    /// `change` returns whether the component comes or goes, and then its targets follow.
    void spread(ComponentIndex first, const std::function<void(GraphNode)>& tell,
                bool (*change)(std::uint32_t&)) {
        for (std::vector pending{first}; !pending.empty();) {
            const ComponentIndex index = pending.back();
            pending.pop_back();
            if (change(counts_[index])) {
                const Component& component = components_[index];
                std::ranges::for_each(component.members, std::cref(tell));
                pending.insert(pending.end(), component.targets.begin(), component.targets.end());
            }
        }
    }

    const std::vector<Component>& components_;
    const ReachVisitor& visitor_;
    std::vector<std::uint32_t> counts_;
};

}  // namespace

void tour_reaches(const GraphEdges& edges, std::span<const GraphNode> starts,
                  const ReachVisitor& visitor) {
    Components components(edges);
    std::vector<ComponentIndex> stops;
    for (const GraphNode start : starts) {
        stops.push_back(components.of(start));
    }
    std::vector<std::size_t> order(starts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t it) {
        return std::pair(components.all()[stops[it]].hub, stops[it]);
    });

    ReferenceCounts counts(components.all(), visitor);
    for (std::size_t at = 0; at < order.size(); ++at) {
        counts.acquire(stops[order[at]]);
        if (at > 0) {
            counts.release(stops[order[at - 1]]);
        }
        visitor.arrive(order[at]);
    }
}

}  // namespace kiln::pipeline
