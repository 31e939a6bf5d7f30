// The loader for C99, and for any language that can call C. Link Kiln::c or Kiln::c_shared.
//
// Nothing here allocates. Each struct and array is the caller's, and no pointer may be null unless
// its array is empty or its comment allows it. A view, such as a `KilnTexture`, points into the
// packs and lasts as long as they do; it may be copied, and its fields are for reading. A call that
// fails, or is given an index out of range, gives an empty value. The C++ header of the same
// subject has the details.
#pragma once

#include "kiln/c/basics.h"
#include "kiln/c/caret.h"
#include "kiln/c/loading.h"
#include "kiln/c/map.h"
#include "kiln/c/map_details.h"
#include "kiln/c/mesh.h"
#include "kiln/c/motion.h"
#include "kiln/c/packs.h"
#include "kiln/c/pose.h"
#include "kiln/c/scene.h"
#include "kiln/c/sound.h"
#include "kiln/c/table.h"
#include "kiln/c/terrain.h"
#include "kiln/c/text.h"
#include "kiln/c/texture.h"
