#pragma once

#include "formats/pack/pack_writer.h"
#include "formats/tiled/map.h"

namespace kiln::pipeline {

/// Returns the pack entry of a map. Each tile's image must be given as an asset's name. Throws
/// `FormatError` past a limit.
formats::OwnedEntry map_entry(std::string name, const formats::Map& map);

}  // namespace kiln::pipeline
