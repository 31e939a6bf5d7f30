// The attributes that Kiln reads, by node type. A file may spell each by its long or its short
// name, and the rest of the reader knows only the long one.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::formats::maya {

/// A length or an angle is stored in its file's unit, and evaluated in centimeters or radians.
enum class Unit { kPlain, kLength, kAngle, kData };

struct AttributeInfo {
    std::string name;  ///< For a part, such as "translateX", that of the whole.
    int part = -1;
    int part_count = 0;
    Unit unit = Unit::kPlain;
    glm::dvec3 absent{0};
};

/// A schema finds each attribute by its long and by its short name.
using Schema = std::map<std::string, AttributeInfo, std::less<>>;

/// Returns the attributes of a node type. A type that Kiln does not know has only those that all
/// nodes of a hierarchy share.
const Schema& schema_of(std::string_view type);

/// Returns whether nodes of this type are only a transform, whose matrix their attributes give.
bool is_plain_transform(std::string_view type);

}  // namespace kiln::formats::maya
