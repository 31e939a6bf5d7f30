#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

const ConverterSpec& toy_spec();

}  // namespace kiln::pipeline
