#pragma once

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline::page {

/// Adds the problems, errors first. If there are too many, the most numerous sorts are cut short.
void add_problems(const BuildView& view, Build& build);

}  // namespace kiln::pipeline::page
