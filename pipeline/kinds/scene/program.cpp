#include "pipeline/job/converter.h"
#include "pipeline/kinds/scene/scene_converter.h"
#include "pipeline/kinds/scene/spec/spec.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/kinds/texture/texture_converter.h"

namespace kiln::pipeline {

Converter program_converter() {
    static const Converter kTextures{texture_spec(), convert_texture};
    return {scene_spec(), convert_scene, {}, &kTextures};
}

}  // namespace kiln::pipeline
