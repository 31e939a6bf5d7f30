#pragma once

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/evaluation/transform_attributes.h"

namespace kiln::formats::maya {

/// Returns the attributes of a transform or a joint over time, within its limits.
Signal<TransformAttributes> transform_attributes_of(Evaluator& evaluator, const Node& node);

}  // namespace kiln::formats::maya
