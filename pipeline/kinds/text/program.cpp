#include "pipeline/job/converter.h"
#include "pipeline/kinds/text/spec/spec.h"
#include "pipeline/kinds/text/text_converter.h"

namespace kiln::pipeline {

Converter program_converter() { return {text_spec(), convert_text}; }

}  // namespace kiln::pipeline
