#pragma once

#include "formats/tiled/tilesets.h"

namespace kiln::formats::tiled {

/// With what it takes from its template and its tile. Its points are from its layer's corner.
MapObjectData read_object(const Element& object, const Element& root, Documents& documents,
                          Tiles& tiles, const Map& map);

/// A layer's picture, as an object.
MapObjectData read_picture(const Element& image, Tiles& tiles, const Map& map);

}  // namespace kiln::formats::tiled
