#pragma once

#include "tests/support/fbx_file.h"

namespace kiln::bench {

/// Rolling ground of about so many triangles, in quads with normals and UVs.
testing::FbxFile ground(int triangles);

/// A figure 1.8 m tall with 53 joints and 20,000 skinned triangles, in a take that is keyed at each
/// frame. Every joint turns about every axis, by waves of up to 6 Hz and by jitter.
testing::FbxFile figure(int seconds, int rate);

}  // namespace kiln::bench
