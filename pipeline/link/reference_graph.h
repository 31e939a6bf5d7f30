#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "pipeline/link/link_view.h"
#include "pipeline/link/reach_tour.h"

namespace kiln::pipeline {

/// An entry of the build or of its base, with the bytes that it takes in its pack.
struct SizedEntry {
    std::string_view name;
    Kind kind{};
    std::uint64_t id = 0;
    std::uint64_t bytes = 0;
};

/// Tells what a game loads with what. Each step is a node, so what one step made stays together.
/// Bytes that several steps share are a node of their own, so that they count once, and so is each
/// entry of the base that the build reaches.
class ReferenceGraph {
public:
    /// The view must allow sizes, and outlive the graph.
    explicit ReferenceGraph(const LinkView& view);

    /// Returns the node from which all that is loaded with an item can be reached.
    static GraphNode node_of(const LinkItem& item) { return item.step; }

    const GraphEdges& edges() const { return edges_; }

    /// Returns the entries of a node. No entry is in two.
    const std::vector<SizedEntry>& entries_in(GraphNode node) const { return entries_[node]; }

private:
    /// An item's step, or else an entry of the base.
    struct Named {
        Kind kind{};
        StepIndex step = 0;
        const Entry* in_base = nullptr;
    };

    void add_items();
    void add_names();
    void add_edges(GraphNode from, const AssetId& asset);
    GraphNode add_node(const SizedEntry& entry);
    GraphNode node_in_base(const Entry& entry);
    void follow_base();

    const LinkView& view_;
    GraphEdges edges_;
    std::vector<std::vector<SizedEntry>> entries_;
    std::unordered_multimap<std::uint64_t, Named> by_plain_id_;  ///< That of a name without @de.
    std::map<const Entry*, GraphNode> base_nodes_;
    std::vector<const Entry*> unfollowed_;
};

}  // namespace kiln::pipeline
