#pragma once

#include "pipeline/core/converter_spec.h"

namespace kiln::pipeline {

ConverterSpec texture_spec();

}  // namespace kiln::pipeline
