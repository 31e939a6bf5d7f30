#include "pipeline/settings/converter_spec.h"

#include <algorithm>
#include <stdexcept>

#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {

const ConverterSpec& find_converter(Converters converters, std::string_view name) {
    const auto found = std::ranges::find(converters, name, &ConverterSpec::name);
    if (found == converters.end()) {
        throw std::invalid_argument("no converter is named " + std::string(name));
    }
    return *found;
}

std::vector<SectionSpec> all_sections(Converters converters) {
    std::vector<SectionSpec> sections = own_sections();
    for (const ConverterSpec& converter : converters) {
        std::ranges::copy(converter.sections, std::back_inserter(sections));
    }
    return sections;
}

}  // namespace kiln::pipeline
