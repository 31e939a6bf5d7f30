#include "pipeline/kinds/text/program.h"

#include "pipeline/kinds/text/spec/spec.h"
#include "pipeline/kinds/text/text_converter.h"

namespace kiln::pipeline {

const Converter& text_program() {
    static const Converter kConverter{text_spec(), convert_text};
    return kConverter;
}

}  // namespace kiln::pipeline
