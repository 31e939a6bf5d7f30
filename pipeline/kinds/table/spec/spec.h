#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns what the driver knows of the table converter.
const ConverterSpec& table_spec();

}  // namespace kiln::pipeline
