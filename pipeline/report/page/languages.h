#pragma once

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline::page {

/// With the size of the buffer that holds any one of them.
void add_languages(const BuildView& view, Build& build);

}  // namespace kiln::pipeline::page
