#pragma once

#include "pipeline/driver/database/source_digests.h"
#include "pipeline/driver/scan/source.h"

namespace kiln::pipeline {

/// Gives each source that is converted its digest, and hashes only those whose stamps are not
/// known. It records what it has hashed. The sources must be all of the project's, in scan order.
void hash_changed_sources(std::span<Source> sources, const SourceDigests& known, Database& database,
                          int threads);

/// Hashes each of these sources that is converted.
void hash_sources(std::span<Source* const> sources, int threads);

}  // namespace kiln::pipeline
