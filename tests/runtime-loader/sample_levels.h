#pragma once

#include <random>

#include "formats/pack/pack_writer.h"

namespace kiln::testing {

/// Returns a random number. It uses the generator's own bits, since the standard's distributions
/// differ between libraries.
inline float between(float least, float most, std::mt19937& random) {
    return least + (most - least) * static_cast<float>(random() % 1'000'000) / 1e6F;
}

/// "cave", with the layer "walls". A sixth of its cells hold the solid tile 1, which can be
/// switched to the open tile 2. Its objects are rectangles named "trap", some of which reach off
/// the map.
formats::OwnedEntry sample_map(unsigned seed = 1, std::uint32_t width = 9, std::uint32_t height = 5,
                               std::size_t objects = 2);

/// "land": random heights from -3 to 7 m, half a metre apart, with a "tree" and a "camp".
formats::OwnedEntry sample_terrain(unsigned seed = 1, std::uint32_t columns = 9,
                                   std::uint32_t rows = 5);

/// Those two, the table "units" with the rows "wolf" and "bat", and a sound in each encoding.
Buffer level_pack();

}  // namespace kiln::testing
