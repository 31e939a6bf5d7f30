#include "pipeline/job/converter.h"
#include "pipeline/kinds/sound/sound_converter.h"
#include "pipeline/kinds/sound/spec/spec.h"

namespace kiln::pipeline {

Converter program_converter() { return {sound_spec(), convert_sound}; }

}  // namespace kiln::pipeline
