#include "pipeline/registry/registry.h"
#include "pipeline/terrain/terrain_converter.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main(
        {registered_converter("terrain"), convert_terrain, {KILN_OIIO_LIBRARY}}, argc, argv);
}
