#pragma once

#include <optional>

#include "formats/fbx/graph.h"
#include "formats/scene/curve.h"

namespace kiln::formats::fbx {

/// The file's unit of time.
double seconds_per_tick(const Document& document);

/// Nothing for a curve without keys. Throws `FormatError`.
std::optional<Curve> read_curve(const Object& object, const Document& document);

}  // namespace kiln::formats::fbx
