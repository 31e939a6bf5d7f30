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

/// A source that gives several kinds, as a scene gives clips, is shared among them by their sizes.
std::map<Kind, KindStats> gather_stats(Database& database, const std::string& target,
                                       const PackSet& packs);

}  // namespace kiln::pipeline
