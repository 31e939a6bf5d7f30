#pragma once

#include "formats/tiled/element.h"

namespace kiln::formats::tiled {

/// The `count` cells in `holder`, which is a layer's `data` or one of its chunks, in Tiled's own
/// numbers.
std::vector<std::uint32_t> read_cells(const Element& data, const Element& holder,
                                      std::size_t count);

}  // namespace kiln::formats::tiled
