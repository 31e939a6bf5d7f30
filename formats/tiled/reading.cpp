#include "formats/tiled/reading.h"

#include <fmt/format.h>

namespace kiln::formats::tiled {

void Reading::charge_memory(const MapPropertyList& properties, std::size_t other_bytes) {
    detail_bytes += other_bytes;
    for (const MapPropertyData& it : properties) {
        detail_bytes += sizeof it + it.name.size() + it.text.size() + it.place.file.size();
    }
    if (detail_bytes + classes.class_bytes() > kMostDetailBytes) {
        root.refuse(
            fmt::format("the properties and points of its tiles, layers and objects take over {} "
                        "MB; split the map",
                        kMostDetailBytes >> 20));
    }
}

void Reading::charge_memory(const MapObjectData& object) {
    charge_memory(object.properties, object.points.size() * sizeof(Vec2) + object.name.size() +
                                         object.type.size() + object.text.size() +
                                         object.font_family.size());
}

}  // namespace kiln::formats::tiled
