#pragma once

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

const ConverterSpec& table_spec();

}  // namespace kiln::pipeline
