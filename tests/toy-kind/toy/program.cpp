#include "tests/toy-kind/toy/program.h"

#include "tests/toy-kind/toy/spec/spec.h"
#include "tests/toy-kind/toy/toy_converter.h"

namespace kiln::pipeline {

const Converter& toy_program() {
    static const Converter kConverter{toy_spec(), convert_toy};
    return kConverter;
}

}  // namespace kiln::pipeline
