// The keys of a .terrain file, which docs/levels.md explains.
#pragma once

#include "kiln/layout/terrain.h"
#include "pipeline/settings/setting.h"

namespace kiln::pipeline::terrain_keys {

using namespace setting_types;

enum class Shape { kPlasma, kTiling };

inline constexpr auto kShapes =
    std::to_array<Keyword<Shape>>({{"plasma", Shape::kPlasma}, {"tiling", Shape::kTiling}});

inline constexpr std::int64_t kFar = 1'000'000;

// The ground. The keys that are `only_for` a seed cannot stand beside a heightmap.

inline constexpr OptionalSetting<Text> kHeightmap{{.key = "heightmap"}};
inline constexpr Setting<Choice<kShapes>> kShape{
    {.key = "shape", .default_value = "plasma", .only_for = "seed"}};
inline constexpr Setting<Integer> kColumns{{.key = "columns",
                                            .default_value = "256",
                                            .least = 1,
                                            .most = kMaxTerrainSide,
                                            .only_for = "seed"}};
inline constexpr Setting<Integer> kRows{{.key = "rows",
                                         .default_value = "256",
                                         .least = 1,
                                         .most = kMaxTerrainSide,
                                         .only_for = "seed"}};
inline constexpr Setting<Integer> kHillSize{{.key = "hill-size",
                                             .default_value = "64",
                                             .least = 1,
                                             .most = kMaxTerrainSide,
                                             .only_for = "seed"}};
inline constexpr Setting<Number> kRoughness{
    {.key = "roughness", .default_value = "0.5", .most = 1, .only_for = "seed"}};
inline constexpr Setting<Integer> kSeed{{.key = "seed", .default_value = "0", .most = INT64_MAX}};
inline constexpr Setting<Amount> kSpacing{{.key = "spacing", .default_value = "1", .most = 1000}};
inline constexpr Setting<Number> kHighest{
    {.key = "highest", .least = -kFar, .most = kFar, .required = true}};
inline constexpr Setting<Number> kLowest{{.key = "lowest",
                                          .default_value = "0",
                                          .least = -kFar,
                                          .most = kFar,
                                          .not_above = kHighest.key}};

// A [[scatter]].

inline constexpr Setting<Text> kScene{{.key = "scene", .required = true}};
inline constexpr Setting<Amount> kApart{{.key = "apart", .most = kFar, .required = true}};
inline constexpr Setting<Amount> kShare{{.key = "share", .default_value = "1", .most = 1}};
inline constexpr Setting<Number> kPatchSize{
    {.key = "patch-size", .default_value = "0", .most = kFar}};
inline constexpr Setting<Number> kBelow{
    {.key = "below", .default_value = "1000000", .least = -kFar, .most = kFar}};
inline constexpr Setting<Number> kAbove{{.key = "above",
                                         .default_value = "-1000000",
                                         .least = -kFar,
                                         .most = kFar,
                                         .not_above = kBelow.key}};
inline constexpr Setting<Number> kSteepest{{.key = "steepest", .default_value = "1", .most = kFar}};
inline constexpr Setting<Amount> kLargest{{.key = "largest", .default_value = "1", .most = 1000}};
inline constexpr Setting<Amount> kSmallest{
    {.key = "smallest", .default_value = "1", .most = 1000, .not_above = kLargest.key}};

// A [[clearing]].

inline constexpr Setting<Text> kName{{.key = "name", .required = true}};
inline constexpr Setting<Number> kX{{.key = "x", .most = kFar, .required = true}};
inline constexpr Setting<Number> kZ{{.key = "z", .most = kFar, .required = true}};
inline constexpr Setting<Amount> kRadius{{.key = "radius", .most = kFar, .required = true}};

}  // namespace kiln::pipeline::terrain_keys
