#pragma once

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/job/serialization.h"

namespace kiln::pipeline {

/// Returns the `T` that a column holds in serialized form. Throws `DatabaseDamaged`.
template <class T>
T from_column(Bytes bytes) try {
    return deserialize<T>(bytes);
} catch (const DecodingError&) {
    throw DatabaseDamaged("the build's database is from another version of Kiln");
}

}  // namespace kiln::pipeline
