#pragma once

#include <string>

namespace kiln::pipeline {

/// A JSON Schema (draft 7) of kiln.toml. It accepts all that Kiln does, and refuses a wrong key,
/// type, range or choice.
std::string settings_schema();

}  // namespace kiln::pipeline
