#include "pipeline/link/roots.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "pipeline/link/name_patterns.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

/// The base's code may ask for any of its assets, in any language.
void add_replacements(const LinkView& view, ReferenceGraph& graph, std::vector<GraphNode>& starts) {
    for (const Entry& entry : view.base_entries()) {
        const AssetId asset{entry.kind, hash_name(without_language(entry.name))};
        if (graph.is_own(asset)) {
            std::ranges::copy(graph.nodes_of(asset), std::back_inserter(starts));
        }
    }
}

/// A step that packs nothing works for other steps, like the one that measures the strings' icons.
/// Nothing leads to it, so what it needs is always kept.
void add_needs_of_steps_without_entries(const LinkView& view, ReferenceGraph& graph,
                                        std::vector<GraphNode>& starts) {
    std::unordered_set<StepIndex> with_entries;
    for (const LinkItem& item : view.items()) {
        with_entries.insert(item.step);
    }
    for (const LinkReference& it : view.references()) {
        if (it.reference->is_needed && !with_entries.contains(it.step)) {
            const AssetId asset{it.reference->kind,
                                hash_name(without_language(it.reference->name))};
            std::ranges::copy(graph.nodes_of(asset), std::back_inserter(starts));
        }
    }
}

void report_left_out(const LinkView& view, const std::vector<bool>& is_used,
                     std::vector<Diagnostic>& faults) {
    std::map<std::string_view, std::vector<const LinkItem*>> by_source;
    for (const LinkItem& item : view.items()) {
        if (!is_used[ReferenceGraph::node_of(item)]) {
            by_source[item.source].push_back(&item);
        }
    }
    for (const auto& [source, items] : by_source) {
        const LinkItem& first = **std::ranges::min_element(items, {}, &LinkItem::name);
        faults.push_back(
            {Code::kAssetUnused,
             fmt::format("no root reaches the {} \"{}\", so it is left out{}; if the game asks for "
                         "it, add it to roots in kiln.toml",
                         describe(first.kind), first.name,
                         items.size() > 1 ? fmt::format(" with {} more", items.size() - 1) : ""),
             std::string(source)});
    }
}

}  // namespace

std::vector<bool> find_used_nodes(const LinkView& view, const Target& target, ReferenceGraph& graph,
                                  const GroupReaches& groups, std::vector<Diagnostic>& faults) {
    NamePatterns roots(view.settings().sections.get(project_settings::kRoots));
    std::vector<GraphNode> starts;
    for (const LinkItem& item : view.items()) {
        if (roots.match(item.name) ||
            view.rules().traits_of(item.kind).is_part_of_language(item.name)) {
            starts.push_back(ReferenceGraph::node_of(item));
        }
    }
    roots.report_unmatched("asset, for roots", 0, target, faults);
    add_replacements(view, graph, starts);
    add_needs_of_steps_without_entries(view, graph, starts);
    for (const auto& [name, nodes] : groups) {
        starts.insert(starts.end(), nodes.begin(), nodes.end());
    }
    std::vector<bool> is_used(graph.edges().size());
    for (const GraphNode node : graph.reach_of(starts, [](GraphNode) { return true; })) {
        is_used[node] = true;
    }
    report_left_out(view, is_used, faults);
    return is_used;
}

}  // namespace kiln::pipeline
