#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// One entry that is to be published.
struct LinkItem {
    std::uint64_t id = 0;
    const Output* output = nullptr;
    const Digest* object = nullptr;
    std::string_view source;
};

struct LinkReference {
    const Reference* reference = nullptr;
    std::string_view source;
};

/// The summaries of a build's results. It points into those results.
struct LinkSet {
    std::vector<LinkItem> items;
    std::vector<LinkReference> references;

    void add(std::string_view source, const StepResult& result);

    /// Once the items are sorted by id. Null if there is none.
    const LinkItem* find(Kind kind, std::string_view name) const;
};

}  // namespace kiln::pipeline
