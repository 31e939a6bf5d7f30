#pragma once

#include <string>
#include <vector>

#include "kiln/pack.h"

namespace kiln::pipeline {

/// Returns the part of the generated header that has a struct for each table, and its rows' ids.
std::string table_structs(const std::vector<Entry>& tables);

}  // namespace kiln::pipeline
