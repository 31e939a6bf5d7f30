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

    /// Another with the same bytes, which are then stored there alone.
    const LinkItem* original = nullptr;

    std::uint64_t stored_size() const {
        return original != nullptr ? sizeof(layout::SharedEntry) : output->size;
    }
};

struct LinkReference {
    const Reference* reference = nullptr;
    std::string_view source;
    const Digest* object = nullptr;
};

/// The summaries of a build's results. It points into those results.
struct LinkSet {
    std::vector<LinkItem> items;
    std::vector<LinkReference> references;

    void add(std::string_view source, const StepResult& result);

    /// Once the items are sorted by id, and stay where they are: gives each its `original`.
    void share_equal_entries();

    /// Once the items are sorted by id. Null if there is none.
    const LinkItem* find(Kind kind, std::string_view name) const;
};

}  // namespace kiln::pipeline
