#pragma once

#include <span>

#include "pipeline/job/object_store.h"
#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// Returns one pack of these items, copied from their objects. Throws `StoreDamaged`.
Buffer merge_objects(std::span<const LinkItem* const> items, const LinkSet& set,
                     const ObjectStore& store, int threads);

}  // namespace kiln::pipeline
