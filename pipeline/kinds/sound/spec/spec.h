#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

const ConverterSpec& sound_spec();

}  // namespace kiln::pipeline
