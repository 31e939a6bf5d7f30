#pragma once

#include "formats/pack/pack_writer.h"
#include "formats/tiled/map.h"

namespace kiln::formats {

/// Its tiles' pictures must be assets' names by now. Throws `FormatError` past a limit.
OwnedEntry map_entry(std::string name, const Map& map);

}  // namespace kiln::formats
