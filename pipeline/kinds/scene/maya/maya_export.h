#pragma once

#include <optional>

#include "formats/scene/scene.h"
#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Has the studio's own Maya export the source as FBX, and reads that. Without `is_z_up`, the
/// scene's views decide the up axis. Throws `Accident` if Maya fails, since the cause may well be a
/// license or the machine.
formats::Scene export_through_maya(Conversion& conversion, std::optional<bool> is_z_up);

}  // namespace kiln::pipeline
