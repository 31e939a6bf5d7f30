#pragma once

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

/// Adds the count of each language's voice lines.
void sound_report(const page::BuildView& view, page::Build& build);

}  // namespace kiln::pipeline
