#pragma once

#include "formats/maya/graph/graph.h"
#include "formats/maya/graph/words.h"

namespace kiln::formats::maya {

/// Returns the units after the flags of a `currentUnit` are applied.
Units read_units(Words words, Units units);

}  // namespace kiln::formats::maya
