#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the raw converter.
const ConverterSpec& raw_spec();

}  // namespace kiln::pipeline
