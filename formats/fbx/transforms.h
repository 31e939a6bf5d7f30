#pragma once

#include <array>

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// Returns the value for `Reading::top_scale`.
double find_top_scale(const Graph& graph, Program program);

/// Returns the conversion from the file's axes and unit to Kiln's.
Space read_space(const Graph& graph, double top_scale);

/// Fills the scene's nodes, parents first.
void read_nodes(Reading& reading);

/// Returns the transform that applies to a node's mesh or curve, but not to its children.
glm::dmat4 geometric_transform(const Object& model);

struct TransformProperty {
    std::string_view name;
    glm::dvec3 PivotedTransform::* member;
};

/// Returns the properties that make up this node's transform. Any of them can be animated.
std::span<const TransformProperty> transform_properties(const Object& model);

}  // namespace kiln::formats::fbx
