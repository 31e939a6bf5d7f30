#pragma once

#include "pipeline/core/converter_spec.h"

namespace kiln::pipeline {

ConverterSpec sound_spec();

}  // namespace kiln::pipeline
