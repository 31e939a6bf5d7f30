#pragma once

#include "formats/maya/geometry/geometry.h"
#include "formats/maya/reading.h"

namespace kiln::formats::maya {

/// Reads the material of a shading group, whose surface shader is `surface`. The geometry gives the
/// order of the UV sets.
SceneMaterial read_material(const Node& group, const Node& surface, const Geometry& geometry,
                            Reading& reading);

}  // namespace kiln::formats::maya
