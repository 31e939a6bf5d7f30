#include "pipeline/kinds/sound/program.h"

#include "pipeline/kinds/sound/sound_converter.h"
#include "pipeline/kinds/sound/spec/spec.h"

namespace kiln::pipeline {

const Converter& sound_program() {
    static const Converter kConverter{sound_spec(), convert_sound};
    return kConverter;
}

}  // namespace kiln::pipeline
