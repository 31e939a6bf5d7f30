#include "pipeline/kinds/map/program.h"

#include "pipeline/kinds/map/map_converter.h"
#include "pipeline/kinds/map/spec/spec.h"

namespace kiln::pipeline {

const Converter& map_program() {
    static const Converter kConverter{map_spec(), convert_map};
    return kConverter;
}

}  // namespace kiln::pipeline
