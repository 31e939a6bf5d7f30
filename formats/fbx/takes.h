#pragma once

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// After the nodes and all channels have been read.
void read_takes(Reading& reading);

}  // namespace kiln::formats::fbx
