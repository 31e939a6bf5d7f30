#pragma once

#include "pipeline/job/conversion.h"
#include "pipeline/kinds/texture/layers.h"
#include "pipeline/kinds/texture/source_image.h"

namespace kiln::pipeline {

/// Puts the job's companions, such as "rock.mip2.png", among the levels, and reports those that do
/// not fit. It returns whether it took any.
template <class P>
bool add_painted_mips(Levels<P>& levels, const Reading& reading, Conversion& conversion);

/// Reports each companion of an image that can have none. `image` names that kind of image for the
/// message, as in "a cube map".
void refuse_painted_mips(std::string_view image, Conversion& conversion);

}  // namespace kiln::pipeline
