#pragma once

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/job/serialization.h"

namespace kiln::pipeline {

/// Takes a row's next column, which holds a serialized `T`. Throws `DatabaseDamaged`.
template <class T>
T read_serialized(Query& row) try {
    return deserialize<T>(row.blob());
} catch (const DecodingError&) {
    throw DatabaseDamaged("the build's database is from another version of Kiln");
}

}  // namespace kiln::pipeline
