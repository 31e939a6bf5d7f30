#include "pipeline/registry/registry.h"
#include "pipeline/texture/texture_converter.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main(
        {registered_converter("texture"), convert_texture, {KILN_OIIO_LIBRARY}}, argc, argv);
}
