#include "pipeline/job/converter.h"
#include "pipeline/kinds/map/map_converter.h"
#include "pipeline/kinds/map/spec/spec.h"

namespace kiln::pipeline {

Converter program_converter() { return {map_spec(), convert_map, {KILN_OIIO_LIBRARY}}; }

}  // namespace kiln::pipeline
