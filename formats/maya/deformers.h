#pragma once

#include <functional>

#include "formats/maya/evaluator.h"
#include "formats/maya/geometry.h"

namespace kiln::formats::maya {

void add_skin(Evaluator& evaluator, const Node& cluster, Geometry& geometry);

/// Gives the geometry that flows out of a plug.
using GeometrySource = std::function<const Geometry&(const Plug&)>;

/// `index` tells which of the deformer's meshes this is.
void add_blend_shapes(Evaluator& evaluator, const Node& deformer, int index,
                      const GeometrySource& source, Geometry& geometry);

}  // namespace kiln::formats::maya
