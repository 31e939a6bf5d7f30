#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the texture converter.
const ConverterSpec& texture_spec();

}  // namespace kiln::pipeline
