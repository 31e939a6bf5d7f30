#include "pipeline/link/reference_graph.h"

#include <set>

namespace kiln::pipeline {

ReferenceGraph::ReferenceGraph(const LinkView& view) : view_(view) {
    for (const LinkItem& item : view.items()) {
        made_.emplace(item.step, &item);
        if (view.rules().traits_of(item.kind).counts_toward_levels) {
            by_name_.emplace(without_language(item.name), &item);
        }
    }
    for (const LinkReference& it : view.references()) {
        wanted_.emplace(it.step, it.reference);
    }
}

std::vector<const LinkItem*> ReferenceGraph::reached_from(const LinkItem& start) const {
    std::set<StepIndex> seen{start.step};
    std::set<const LinkItem*> items;
    for (std::vector open{start.step}; !open.empty();) {
        const StepIndex step = open.back();
        open.pop_back();
        for (auto [made, end] = made_.equal_range(step); made != end; ++made) {
            items.insert(&view_.holder_of(*made->second));
        }
        for (const LinkItem* next : referred_to_by(step)) {
            if (seen.insert(next->step).second) {
                open.push_back(next->step);
            }
        }
    }
    return {items.begin(), items.end()};
}

/// An asset counts in all its languages.
std::vector<const LinkItem*> ReferenceGraph::referred_to_by(StepIndex step) const {
    std::vector<const LinkItem*> items;
    for (auto [wanted, end] = wanted_.equal_range(step); wanted != end; ++wanted) {
        const Reference& reference = *wanted->second;
        for (auto [named, last] = by_name_.equal_range(without_language(reference.name));
             named != last; ++named) {
            if (named->second->kind == reference.kind) {
                items.push_back(named->second);
            }
        }
    }
    return items;
}

}  // namespace kiln::pipeline
