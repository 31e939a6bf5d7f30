#include "tests/toy-kind/toy/spec/spec.h"

#include "tests/toy-kind/toy/spec/settings.h"

namespace kiln::pipeline {

const ConverterSpec& toy_spec() {
    using namespace toy_settings;
    static const ConverterSpec kSpec{.name = "toy",
                                     .summary = "Weighs toys",
                                     .owners = "Toymakers",
                                     .extensions = {"toy"},
                                     .rule_settings = {kGramsPerLetter},
                                     .sections = {{kToyBox, {kCapacity}}}};
    return kSpec;
}

}  // namespace kiln::pipeline
