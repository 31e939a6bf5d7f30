#include "pipeline/registry/registry.h"
#include "pipeline/sound/sound_converter.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main({registered_converter("sound"), convert_sound}, argc, argv);
}
