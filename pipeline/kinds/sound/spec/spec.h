#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the sound converter.
const ConverterSpec& sound_spec();

}  // namespace kiln::pipeline
