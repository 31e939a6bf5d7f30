#pragma once

#include "formats/maya/geometry.h"

namespace kiln::formats::maya {

/// What a mesh without history stores, but for its point offsets.
Geometry read_stored_mesh(const Node& node);

}  // namespace kiln::formats::maya
