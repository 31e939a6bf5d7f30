#include "pipeline/link/reach_tour.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>
#include <set>

namespace kiln::pipeline {
namespace {

std::set<GraphNode> search_from(GraphNode start, const GraphEdges& edges) {
    std::set<GraphNode> seen{start};
    for (std::vector open{start}; !open.empty();) {
        const GraphNode node = open.back();
        open.pop_back();
        for (const GraphNode next : edges[node]) {
            if (seen.insert(next).second) {
                open.push_back(next);
            }
        }
    }
    return seen;
}

std::vector<GraphNode> first_nodes(std::size_t count) {
    std::vector<GraphNode> nodes(count);
    std::iota(nodes.begin(), nodes.end(), 0);
    return nodes;
}

std::size_t count_entries(const GraphEdges& edges, std::size_t start_count) {
    std::size_t count = 0;
    tour_reaches(edges, first_nodes(start_count),
                 {[&](GraphNode) { ++count; }, [](GraphNode) {}, [](std::size_t) {}});
    return count;
}

TEST(ReachTour, HoldsAtEachStartWhatASearchFromItFinds) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        GraphEdges edges(1 + random() % 20);
        for (std::size_t count = random() % 40; count > 0; --count) {
            const std::size_t from = random() % edges.size();
            edges[from].push_back(static_cast<GraphNode>(random() % edges.size()));
        }
        const std::vector<GraphNode> starts = first_nodes(random() % (edges.size() + 1));
        std::set<GraphNode> held;
        std::multiset<GraphNode> visited;
        tour_reaches(edges, starts,
                     {[&](GraphNode node) { EXPECT_TRUE(held.insert(node).second); },
                      [&](GraphNode node) { EXPECT_EQ(held.erase(node), 1); },
                      [&](std::size_t index) {
                          visited.insert(starts[index]);
                          EXPECT_EQ(held, search_from(starts[index], edges)) << round;
                      }});
        EXPECT_THAT(visited, ::testing::ElementsAreArray(starts));
    }
}

TEST(ReachTour, EntersEachNodeOfALongChainOrRingOnce) {
    GraphEdges edges(200'000);
    for (GraphNode node = 1; node < edges.size(); ++node) {
        edges[node - 1] = {node};
    }
    EXPECT_EQ(count_entries(edges, edges.size()), edges.size());
    edges.back() = {0};
    EXPECT_EQ(count_entries(edges, edges.size()), edges.size());
}

TEST(ReachTour, EntersEachNodeOnceWhenStartsTakeTurnsAtTwoHubs) {
    GraphEdges edges(2002);
    for (GraphNode node = 0; node < 1000; ++node) {
        edges[node] = {2000 + node % 2};
        edges[2000 + node % 2].push_back(1000 + node);
    }
    EXPECT_EQ(count_entries(edges, 1000), edges.size());
}

}  // namespace
}  // namespace kiln::pipeline
