#include "pipeline/kinds/terrain/program.h"

#include "pipeline/kinds/terrain/spec/spec.h"
#include "pipeline/kinds/terrain/terrain_converter.h"

namespace kiln::pipeline {

const Converter& terrain_program() {
    static const Converter kConverter{terrain_spec(), convert_terrain};
    return kConverter;
}

}  // namespace kiln::pipeline
