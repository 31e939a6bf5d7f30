#pragma once

#include "formats/scene/scene.h"

namespace kiln::pipeline {

/// Throws `FormatError` for a scene that is empty, is too large to pack, or has a value that is not
/// a number. A UV, color or normal that is not a number gets a default instead, since exporters
/// write those for faces that have no area.
void check_scene(formats::Scene& scene);

/// These return whether each number is finite, and small enough to be multiplied by another.
bool is_valid_value(const Transform& transform);
bool is_valid_value(float number);

}  // namespace kiln::pipeline
