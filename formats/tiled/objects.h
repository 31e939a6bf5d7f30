#pragma once

#include "formats/tiled/tilesets.h"

namespace kiln::formats::tiled {

/// Reads an object, with what it inherits from its template and its tile. Its points are relative
/// to its layer's corner.
MapObjectData read_object(const Element& object, const Element& root, Documents& documents,
                          Tiles& tiles, const Map& map);

/// Reads the image of an image layer as an object.
MapObjectData read_image(const Element& image, Tiles& tiles, const Map& map);

}  // namespace kiln::formats::tiled
