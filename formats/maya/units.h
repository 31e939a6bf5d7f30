#pragma once

#include "formats/maya/graph.h"
#include "formats/maya/words.h"

namespace kiln::formats::maya {

/// Applies the flags of a `currentUnit`.
Units read_units(Words words, Units units);

}  // namespace kiln::formats::maya
