#pragma once

#include <array>

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// See `Reading::top_scale`.
double find_top_scale(const Graph& graph, Program program);
Space read_space(const Graph& graph, double top_scale);

/// Fills the scene's nodes, parents first.
void read_nodes(Reading& reading);

/// What applies to a node's mesh or curve, but not to its children.
glm::dmat4 geometric_transform(const Object& model);

struct TransformProperty {
    std::string_view name;
    glm::dvec3 PivotedTransform::* member;
};

/// Those that count for this node. Any of them can be animated.
std::span<const TransformProperty> transform_properties(const Object& model);

}  // namespace kiln::formats::fbx
