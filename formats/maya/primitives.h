#pragma once

#include "formats/maya/evaluator.h"
#include "formats/maya/geometry.h"

namespace kiln::formats::maya {

bool is_primitive(const Node& node);

/// With its vertices and faces in Maya's order, on which weights, offsets and materials depend.
Geometry make_primitive(Evaluator& evaluator, const Node& node);

}  // namespace kiln::formats::maya
