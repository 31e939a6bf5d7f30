// Keeps .kiln/store bounded. What the last build of any platform or variant uses always stays.
#pragma once

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/job/object_store.h"

namespace kiln::pipeline {

struct Trimming {
    std::uint64_t removed_bytes = 0;
    std::uint64_t kept_bytes = 0;
};

/// Drops other results, the oldest first, until the store is no larger than this. Objects that no
/// result has go too.
Trimming trim_store(std::uint64_t size, Database& database, const ObjectStore& store);

/// Trims the store if it is past the limit. Looks at the store only when the results since the last
/// time may have taken it past the limit.
void keep_store_within(std::int64_t limit, Database& database, const ObjectStore& store);

/// Tells a database that knows no result what the store holds, so that losing the database converts
/// nothing again.
void learn_of_store(std::int64_t limit, Database& database);

}  // namespace kiln::pipeline
