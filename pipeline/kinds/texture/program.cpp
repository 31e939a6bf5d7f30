#include "pipeline/job/converter.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/kinds/texture/texture_converter.h"

namespace kiln::pipeline {

Converter program_converter() { return {texture_spec(), convert_texture, {KILN_OIIO_LIBRARY}}; }

}  // namespace kiln::pipeline
