#pragma once

#include <map>
#include <span>

#include "formats/tiled/documents.h"
#include "formats/tiled/map.h"

namespace kiln::formats::tiled {

/// Turns each object property from the ID that Tiled gives one of the objects to its index among
/// them. Throws `TiledError` for one that is gone, unless the property is optional.
class ObjectLinker {
public:
    ObjectLinker(std::span<const MapObjectData> objects, Omissions& omissions);
    void link(MapPropertyList& properties) const;

private:
    std::map<double, double> indices_;
    Omissions& omissions_;
};

}  // namespace kiln::formats::tiled
