#pragma once

#include <functional>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/geometry/geometry.h"

namespace kiln::formats::maya {

/// Adds a skinCluster's bones and weights to the geometry. Throws `NeedsMaya` for a cluster that
/// Kiln cannot evaluate.
void add_skin(Evaluator& evaluator, const Node& cluster, Geometry& geometry);

/// Returns the geometry that flows out of a plug.
using GeometrySource = std::function<const Geometry&(const Plug&)>;

/// Adds a blendShape node's targets to the geometry. `index` tells which of the deformer's meshes
/// the geometry is.
void add_blend_shapes(Evaluator& evaluator, const Node& deformer, int index,
                      const GeometrySource& source, Geometry& geometry);

}  // namespace kiln::formats::maya
