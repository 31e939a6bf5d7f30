#include "pipeline/kinds/texture/program.h"

#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/kinds/texture/texture_converter.h"

namespace kiln::pipeline {

const Converter& texture_program() {
    static const Converter kConverter{texture_spec(), convert_texture};
    return kConverter;
}

}  // namespace kiln::pipeline
