#include "pipeline/job/converter.h"
#include "pipeline/kinds/terrain/spec/spec.h"
#include "pipeline/kinds/terrain/terrain_converter.h"

namespace kiln::pipeline {

Converter program_converter() { return {terrain_spec(), convert_terrain, {KILN_OIIO_LIBRARY}}; }

}  // namespace kiln::pipeline
