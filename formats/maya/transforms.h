#pragma once

#include "formats/maya/evaluator.h"
#include "formats/maya/placement.h"

namespace kiln::formats::maya {

/// Of a transform or a joint, within its limits.
Signal<Placement> placement_of(Evaluator& evaluator, const Node& node);

}  // namespace kiln::formats::maya
