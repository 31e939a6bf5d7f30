#pragma once

#include <string_view>

#include "pipeline/core/converter_spec.h"

namespace kiln::pipeline {

Converters registered_converters();

/// All the tables that kiln.toml may have, but for `[[rule]]` and `[severity]`.
std::vector<SectionSpec> registered_sections();

/// Throws `std::invalid_argument` for a name that is not registered.
const ConverterSpec& registered_converter(std::string_view name);

}  // namespace kiln::pipeline
