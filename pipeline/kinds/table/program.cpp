#include "pipeline/job/converter.h"
#include "pipeline/kinds/table/spec/spec.h"
#include "pipeline/kinds/table/table_converter.h"

namespace kiln::pipeline {

Converter program_converter() { return {table_spec(), convert_table}; }

}  // namespace kiln::pipeline
