#pragma once

#include <string>

#include "pipeline/driver/build_log.h"
#include "pipeline/driver/build_state.h"

namespace kiln::pipeline {

/// Writes the build's page, and the translators' pages and workbooks if the request asks for them.
/// With the stamp, a later build of the same inputs can tell that it need not write another page.
void report(BuildState& state, std::string stamp, BuildLog& log);

}  // namespace kiln::pipeline
