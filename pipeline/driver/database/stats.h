#pragma once

#include <map>

#include "kiln/pack_set.h"
#include "pipeline/driver/database/sqlite.h"

namespace kiln::pipeline {

struct KindStats {
    std::size_t count = 0;
    std::uint64_t source_bytes = 0;
    std::uint64_t packed_bytes = 0;
};

/// Returns the counts and sizes by kind. The size of a source that gives several kinds is shared
/// among them by their packed sizes.
std::map<Kind, KindStats> gather_stats(Database& database, const std::string& target,
                                       const PackSet& packs);

}  // namespace kiln::pipeline
