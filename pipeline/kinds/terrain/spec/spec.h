#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the terrain converter.
const ConverterSpec& terrain_spec();

}  // namespace kiln::pipeline
