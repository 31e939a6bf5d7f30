#pragma once

#include <set>
#include <string>

#include "formats/maya/evaluation/evaluator.h"

namespace kiln::formats::maya {

/// Returns the types of all nodes that keep Kiln from evaluating a scene's meshes and joints, so
/// that an artist can clear them in one go.
std::set<std::string> find_obstacles(const Graph& graph, Evaluator& evaluator);

}  // namespace kiln::formats::maya
