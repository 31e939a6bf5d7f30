// Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies" (2007).
#include "pipeline/kinds/scene/meshes/collision_tree.h"

#include <algorithm>
#include <bit>

#include "pipeline/kinds/scene/meshes/triangulation.h"
#include "pipeline/kinds/scene/meshes/welding.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLeafSize = 4;
constexpr std::size_t kBins = 16;

/// Below this depth a branch is cut in equal halves, which ends within 32 levels.
constexpr std::size_t kDeepestFreeCut = layout::kMaxTreeDepth - 33;

struct Item {
    layout::Triangle triangle{};
    Bounds bounds;
};

struct Bin {
    Bounds bounds;
    std::size_t count = 0;

    void add(const Bounds& box, std::size_t items) {
        if (items > 0) {
            bounds.add(box.least);
            bounds.add(box.most);
            count += items;
        }
    }

    float cost() const {
        const Vec3 size = bounds.size();
        return (size.x * size.y + size.y * size.z + size.z * size.x) * static_cast<float>(count);
    }
};

/// Returns the first bin of the second child.
std::size_t cheapest_cut(const std::array<Bin, kBins>& bins) {
    std::array<float, kBins> costs{};
    Bin before;
    Bin after;
    for (std::size_t cut = 1; cut < kBins; ++cut) {
        before.add(bins[cut - 1].bounds, bins[cut - 1].count);
        after.add(bins[kBins - cut].bounds, bins[kBins - cut].count);
        costs[cut] += before.cost();
        costs[kBins - cut] += after.cost();
    }
    return std::min_element(costs.begin() + 1, costs.end()) - costs.begin();
}

/// Reorders the items, and returns how many go to the first child.
std::size_t split(std::span<Item> items, std::size_t depth) {
    const auto center = [](const Item& it) { return it.bounds.least + it.bounds.most; };
    Bounds centers;
    for (const Item& item : items) {
        centers.add(center(item));
    }
    const auto extents = std::bit_cast<std::array<float, 3>>(centers.size());
    const auto axis = std::ranges::max_element(extents) - extents.begin();
    if (!std::isnormal(extents[axis]) || depth >= kDeepestFreeCut) {
        return items.size() / 2;
    }
    const auto bin_of = [&](const Item& it) {
        const float share =
            std::bit_cast<std::array<float, 3>>(center(it) - centers.least)[axis] / extents[axis];
        return std::min(static_cast<std::size_t>(share * kBins), kBins - 1);
    };
    std::array<Bin, kBins> bins;
    for (const Item& item : items) {
        bins[bin_of(item)].add(item.bounds, 1);
    }
    const std::size_t cut = cheapest_cut(bins);
    return std::stable_partition(items.begin(), items.end(),
                                 [&](const Item& it) { return bin_of(it) < cut; }) -
           items.begin();
}

void add_subtree(std::span<Item> items, std::size_t depth, CollisionTree& mesh) {
    Bin all;
    for (const Item& item : items) {
        all.add(item.bounds, 1);
    }
    const std::size_t index = mesh.tree.size();
    mesh.tree.push_back({all.bounds, static_cast<std::uint32_t>(mesh.triangles.size())});
    if (items.size() <= kLeafSize) {
        mesh.tree[index].triangle_count = static_cast<std::uint32_t>(items.size());
        std::ranges::transform(items, std::back_inserter(mesh.triangles), &Item::triangle);
        return;
    }
    const std::size_t half = split(items, depth);
    add_subtree(items.first(half), depth + 1, mesh);
    mesh.tree[index].first = static_cast<std::uint32_t>(mesh.tree.size());
    add_subtree(items.subspan(half), depth + 1, mesh);
}

}  // namespace

CollisionTree build_collision_tree(std::span<const formats::SceneMesh* const> meshes) {
    std::vector<Vec3> corners;
    for (const formats::SceneMesh* mesh : meshes) {
        for (const std::uint32_t corner : triangulate(*mesh).corners) {
            corners.push_back(mesh->points[mesh->corners[corner]]);
        }
    }
    const std::vector<std::uint32_t> points =
        Welder(corners.size()).by([&](std::size_t it) { return corners[it]; }).numbers();
    std::vector<Item> items;
    for (std::size_t at = 0; at < corners.size(); at += 3) {
        items.push_back({{points[at], points[at + 1], points[at + 2]},
                         bounds_of(std::span(corners).subspan(at, 3))});
    }
    CollisionTree result{.points = gather(corners, first_items(points))};
    add_subtree(items, 0, result);
    return result;
}

}  // namespace kiln::pipeline
