// The names that Substance, Poly Haven, ambientCG, Unity and Unreal give the maps of a material.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline {

enum class MapType {
    kNormal,
    kGray,    ///< It holds one number a pixel, such as the roughness.
    kPacked,  ///< It holds another such number in each channel.
};

/// What a file's name says that it holds.
struct MapName {
    MapType type = MapType::kNormal;
    bool is_directx = false;

    /// Whether ordinary images have such names too, as "sword_metal" and "button_normal" do.
    bool is_ambiguous = false;

    /// Whether it has a resolution such as "2k", or Unreal's "T_", which makes a map likelier.
    bool is_from_library = false;

    /// The file's name without its extension, before and after the words for the map's type.
    std::string before;
    std::string after;
};

/// Returns what the name of the file at this path says, if it is that of a material's map.
std::optional<MapName> read_map_name(std::string_view path);

/// Returns whether the text may follow the words for a map's type, as "_2k" and ".1001" may.
bool holds_only_details(std::string_view text);

}  // namespace kiln::pipeline
