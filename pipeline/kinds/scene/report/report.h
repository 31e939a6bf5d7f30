#pragma once

#include "pipeline/report/page/build_view.h"

namespace kiln::pipeline {

/// The fact of a card by which the gallery sorts.
inline constexpr const char* kTrianglesFact = "Triangles";

/// Adds the gallery of scenes.
void scene_report(const page::BuildView& view, page::Build& build);

}  // namespace kiln::pipeline
