#pragma once

#include <cstdint>
#include <vector>

#include "kiln/layout/scene.h"

namespace kiln::formats {

struct Weight {
    std::uint16_t joint = 0;
    float amount = 0;
};

/// Keeps each vertex's `kMaxInfluences` heaviest weights and normalises them. The result has 4
/// influences a vertex, or 8 if any vertex needs more. Every vertex must have a positive weight.
std::vector<Influence> pack_weights(std::vector<std::vector<Weight>> vertices);

}  // namespace kiln::formats
