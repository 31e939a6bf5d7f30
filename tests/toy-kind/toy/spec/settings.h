#pragma once

#include "pipeline/settings/setting.h"

namespace kiln::pipeline::toy_settings {

using namespace setting_types;

inline constexpr Setting<Integer> kGramsPerLetter{
    {.key = "grams-per-letter",
     .description = "What each byte of a toy's file weighs",
     .default_value = "1",
     .least = 1,
     .most = 1000}};

inline constexpr Section kToyBox{"toy-box"};

inline constexpr Setting<Integer> kCapacity{
    kToyBox,
    {.key = "capacity",
     .description = "The grams that all toys may weigh together",
     .default_value = "100",
     .most = 1'000'000,
     .effect = Effect::kLinking}};

}  // namespace kiln::pipeline::toy_settings
