#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the map converter.
const ConverterSpec& map_spec();

}  // namespace kiln::pipeline
