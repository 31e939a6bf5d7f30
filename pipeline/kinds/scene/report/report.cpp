#include "pipeline/kinds/scene/report/report.h"

namespace kiln::pipeline {

void scene_report(const page::BuildView& /*view*/, page::Build& build) {
    build.galleries.push_back(
        {.kind = describe(Kind::kScene), .orders = {{"Most triangles first", kTrianglesFact}}});
}

}  // namespace kiln::pipeline
