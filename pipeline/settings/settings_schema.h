#pragma once

#include <string>

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Returns a JSON Schema (draft 7) of kiln.toml. It accepts all that Kiln does, and refuses a wrong
/// key, type, range or choice.
std::string settings_schema(Converters converters);

}  // namespace kiln::pipeline
