#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns the converter of each kind that CMakeLists.txt lists, in that order.
Converters registered_converters();

}  // namespace kiln::pipeline
