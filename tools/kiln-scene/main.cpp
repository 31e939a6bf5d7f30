#include "pipeline/registry/registry.h"
#include "pipeline/scene/scene_converter.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main({registered_converter("scene"), convert_scene}, argc, argv);
}
