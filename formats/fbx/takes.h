#pragma once

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// Fills the scene's takes. Call it after the nodes and all channels are read.
void read_takes(Reading& reading);

}  // namespace kiln::formats::fbx
