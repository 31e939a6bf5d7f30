// A new kind of asset is a folder beside this one, a program in tools/, and an entry here.
#include "pipeline/registry/registry.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "pipeline/registry/scene_spec.h"
#include "pipeline/registry/text_spec.h"
#include "pipeline/registry/texture_spec.h"

namespace kiln::pipeline {

Converters registered_converters() {
    static const std::array kConverters{text_spec(), texture_spec(), scene_spec()};
    return kConverters;
}

const ConverterSpec& registered_converter(std::string_view name) {
    const Converters converters = registered_converters();
    const auto found = std::ranges::find(converters, name, &ConverterSpec::name);
    if (found == converters.end()) {
        throw std::invalid_argument("no converter is named " + std::string(name));
    }
    return *found;
}

}  // namespace kiln::pipeline
