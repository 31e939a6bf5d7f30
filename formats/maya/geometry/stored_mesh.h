#pragma once

#include "formats/maya/geometry/geometry.h"

namespace kiln::formats::maya {

/// Reads the geometry that a mesh without history stores, but not its point offsets.
Geometry read_stored_mesh(const Node& node);

}  // namespace kiln::formats::maya
