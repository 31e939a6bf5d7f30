#pragma once

#include "pipeline/job/converter.h"

namespace kiln::pipeline {

/// Returns what kiln-table runs.
const Converter& table_program();

}  // namespace kiln::pipeline
