#pragma once

#include "pipeline/core/converter_spec.h"

namespace kiln::pipeline {

ConverterSpec text_spec();

}  // namespace kiln::pipeline
