#pragma once

#include <optional>

#include "kiln/terrain.h"

namespace kiln::testing {

/// The `t` of a ray's nearest hit on a terrain, by trying each of its triangles.
std::optional<float> cast_at_every_triangle(const Terrain& terrain, const Ray& ray);

}  // namespace kiln::testing
