// The form in which the tables of attributes are written.
#pragma once

#include <array>
#include <map>
#include <string_view>
#include <vector>

#include "formats/maya/graph/schema.h"

namespace kiln::formats::maya {

using Parts = std::array<std::string_view, 3>;

inline constexpr glm::dvec3 kOne(1);
inline constexpr Parts kAxes{"X", "Y", "Z"};
inline constexpr Parts kRgb{"R", "G", "B"};

/// A `?` stands for each part's letter, and for nothing in the whole's name, unless that is given.
struct Entry {
    std::string_view name;
    std::string_view short_name;
    Unit unit = Unit::kPlain;
    glm::dvec3 absent{0};
    Parts parts = kAxes;
    std::string_view whole_short_name;
    std::string_view whole_name;
};

using Entries = std::vector<Entry>;

/// By node type, its groups of attributes. A later entry replaces an earlier one.
using TypeEntries = std::map<std::string_view, std::vector<Entries>>;

/// Returns the attributes of shaders, textures and the nodes between them.
TypeEntries shading_entries();

}  // namespace kiln::formats::maya
