#pragma once

#include "formats/tiled/element.h"

namespace kiln::formats::tiled {

/// Returns the `count` cells in `holder`, as Tiled's global tile IDs (GIDs). `holder` is a layer's
/// `data`, or one of its chunks. Throws `TiledError`.
std::vector<std::uint32_t> read_cells(const Element& data, const Element& holder,
                                      std::size_t count);

}  // namespace kiln::formats::tiled
