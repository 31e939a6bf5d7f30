#pragma once

#include <unordered_map>
#include <vector>

#include "pipeline/link/link_view.h"

namespace kiln::pipeline {

/// Follows references from step to step. What one step made stays together.
class ReferenceGraph {
public:
    /// The view must allow sizes, and outlive the graph.
    explicit ReferenceGraph(const LinkView& view);

    /// Returns all that a game loads with an item. Bytes that several items share count once.
    std::vector<const LinkItem*> reached_from(const LinkItem& start) const;

private:
    std::vector<const LinkItem*> referred_to_by(StepIndex step) const;

    const LinkView& view_;
    std::unordered_multimap<StepIndex, const LinkItem*> made_;
    std::unordered_multimap<StepIndex, const Reference*> wanted_;
    std::unordered_multimap<std::string_view, const LinkItem*> by_name_;
};

}  // namespace kiln::pipeline
