// Visits what each of many nodes reaches in a graph. A search from each would walk what they share
// again and again, so this counts references instead, and goes from one node's reach to the next
// by their difference. Counting cannot see through a cycle, so each cycle is first made one node
// (Tarjan, "Depth-first search and linear graph algorithms", 1972).
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace kiln::pipeline {

using GraphNode = std::uint32_t;

/// The nodes that each node leads to.
using GraphEdges = std::vector<std::vector<GraphNode>>;

struct ReachVisitor {
    std::function<void(GraphNode)> enter;
    std::function<void(GraphNode)> leave;

    /// It gets the index of a start. The nodes that have entered and not left are then that start
    /// and all that it reaches.
    std::function<void(std::size_t)> arrive;
};

/// Arrives once at each of the starts, in an order that keeps the differences small.
void tour_reaches(const GraphEdges& edges, std::span<const GraphNode> starts,
                  const ReachVisitor& visitor);

}  // namespace kiln::pipeline
