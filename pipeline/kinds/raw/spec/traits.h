#pragma once

#include <vector>

#include "pipeline/link/entry_traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> raw_traits();

}  // namespace kiln::pipeline
