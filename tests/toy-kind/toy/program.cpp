#include "pipeline/job/converter.h"
#include "tests/toy-kind/toy/spec/spec.h"
#include "tests/toy-kind/toy/toy_converter.h"

namespace kiln::pipeline {

Converter program_converter() { return {toy_spec(), convert_toy}; }

}  // namespace kiln::pipeline
