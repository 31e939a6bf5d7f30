#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "pipeline/driver/plan/step.h"
#include "pipeline/driver/scan/scan.h"

namespace kiln::pipeline {

/// Finds a plan's sources and steps by path, so that an edit costs the same in a project of any
/// size.
struct EditIndex {
    std::unordered_map<std::string_view, Source*> sources;
    std::unordered_map<std::string_view, Step*> steps;  ///< Those that convert one source.
    std::unordered_set<std::string_view> side_files;
    std::unordered_set<std::string_view> missed_files;

    /// A converter that crashes does not tell what it read.
    bool knows_all_side_files = true;

    /// These change if another build runs.
    std::int64_t database_version = 0;
    std::int64_t database_inode = 0;
};

}  // namespace kiln::pipeline
