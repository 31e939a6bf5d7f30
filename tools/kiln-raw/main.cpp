#include "pipeline/raw/raw_converter.h"
#include "pipeline/registry/registry.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main({registered_converter("raw"), convert_raw}, argc, argv);
}
