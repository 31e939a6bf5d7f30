#pragma once

#include "formats/pack/pack_writer.h"
#include "formats/tiled/map.h"

namespace kiln::formats {

/// Each tile's image must be given as an asset's name. Throws `FormatError` past a limit.
OwnedEntry map_entry(std::string name, const Map& map);

}  // namespace kiln::formats
