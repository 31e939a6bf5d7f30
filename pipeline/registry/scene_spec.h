#pragma once

#include "pipeline/core/converter_spec.h"

namespace kiln::pipeline {

ConverterSpec scene_spec();

}  // namespace kiln::pipeline
