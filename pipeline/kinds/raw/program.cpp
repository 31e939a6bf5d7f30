#include "pipeline/kinds/raw/program.h"

#include "pipeline/kinds/raw/raw_converter.h"
#include "pipeline/kinds/raw/spec/spec.h"

namespace kiln::pipeline {

const Converter& raw_program() {
    static const Converter kConverter{raw_spec(), convert_raw};
    return kConverter;
}

}  // namespace kiln::pipeline
