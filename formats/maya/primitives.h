#pragma once

#include "formats/maya/evaluator.h"
#include "formats/maya/geometry.h"

namespace kiln::formats::maya {

/// Returns whether `make_primitive` knows the node's type.
bool is_primitive(const Node& node);

/// Builds a primitive such as a polyCube. Its vertices and faces are in Maya's order, on which
/// weights, offsets and materials depend.
Geometry make_primitive(Evaluator& evaluator, const Node& node);

}  // namespace kiln::formats::maya
