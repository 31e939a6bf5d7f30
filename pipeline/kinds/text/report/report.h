#pragma once

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

/// Adds how far each language is and how large, and draws each text that overflows.
void text_report(const page::BuildView& view, page::Build& build);

}  // namespace kiln::pipeline
