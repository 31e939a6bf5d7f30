#include "pipeline/registry/registry.h"
#include "pipeline/scene/scene_converter.h"
#include "pipeline/texture/texture_converter.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    const kiln::tools::Converter textures{registered_converter("texture"), convert_texture};
    return kiln::tools::converter_main(
        {registered_converter("scene"), convert_scene, {}, &textures}, argc, argv);
}
