#pragma once

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// All that a node can have but a mesh: a camera, a light, a spline, and the artist's own
/// properties. Those that are animated become channels.
void read_attributes(Reading& reading);

}  // namespace kiln::formats::fbx
