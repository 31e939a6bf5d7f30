#pragma once

#include <optional>

#include "formats/fbx/graph.h"
#include "formats/scene/curve.h"

namespace kiln::formats::fbx {

/// Returns the file's unit of time, in seconds.
double seconds_per_tick(const Document& document);

/// Reads an animation curve, or returns nothing if it has no keyframes. Throws `FormatError`.
std::optional<Curve> read_curve(const Object& object, const Document& document);

}  // namespace kiln::formats::fbx
