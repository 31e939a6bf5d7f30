#include "pipeline/registry/registry.h"
#include "pipeline/table/table_converter.h"
#include "tools/converter/converter_main.h"

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main({registered_converter("table"), convert_table}, argc, argv);
}
