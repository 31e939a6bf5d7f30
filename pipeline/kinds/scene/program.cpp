#include "pipeline/kinds/scene/program.h"

#include "pipeline/kinds/scene/scene_converter.h"
#include "pipeline/kinds/scene/spec/spec.h"
#include "pipeline/kinds/texture/program.h"

namespace kiln::pipeline {

const Converter& scene_program() {
    static const Converter kConverter{scene_spec(), convert_scene, &texture_program()};
    return kConverter;
}

}  // namespace kiln::pipeline
