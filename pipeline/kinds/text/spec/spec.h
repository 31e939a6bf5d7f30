#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the text converter.
const ConverterSpec& text_spec();

}  // namespace kiln::pipeline
