#include "formats/tiled/object_linker.h"

#include <fmt/format.h>

namespace kiln::formats::tiled {

ObjectLinker::ObjectLinker(std::span<const MapObjectData> objects, Omissions& omissions)
    : omissions_(omissions) {
    for (std::size_t index = 0; index < objects.size(); ++index) {
        indices_[objects[index].record.number] = static_cast<double>(index);
    }
    indices_[0] = -1;  // This ID stands for no object.
}

void ObjectLinker::link(MapPropertyList& properties) const {
    for (MapPropertyData& property : properties) {
        if (property.type != PropertyType::kObject) {
            continue;
        }
        const auto found = indices_.find(property.number);
        if (found != indices_.end()) {
            property.number = found->second;
            continue;
        }
        const std::string message =
            fmt::format("\"{}\" refers to object {}, which is gone; pick another", property.name,
                        property.number);
        if (!property.is_optional) {
            throw TiledError(message, property.place);
        }
        omissions_.add(property.place, message);
        property.number = -1;
    }
}

}  // namespace kiln::formats::tiled
