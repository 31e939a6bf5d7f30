#pragma once

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline::page {

/// Errors first. Of too many, the most numerous sorts are cut short.
void add_problems(const BuildView& view, Build& build);

}  // namespace kiln::pipeline::page
