#include "pipeline/kinds/table/program.h"

#include "pipeline/kinds/table/spec/spec.h"
#include "pipeline/kinds/table/table_converter.h"

namespace kiln::pipeline {

const Converter& table_program() {
    static const Converter kConverter{table_spec(), convert_table};
    return kConverter;
}

}  // namespace kiln::pipeline
