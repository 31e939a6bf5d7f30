#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the scene converter.
const ConverterSpec& scene_spec();

}  // namespace kiln::pipeline
