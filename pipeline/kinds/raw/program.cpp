#include "pipeline/job/converter.h"
#include "pipeline/kinds/raw/raw_converter.h"
#include "pipeline/kinds/raw/spec/spec.h"

namespace kiln::pipeline {

Converter program_converter() { return {raw_spec(), convert_raw}; }

}  // namespace kiln::pipeline
