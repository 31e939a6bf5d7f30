#pragma once

#include <vector>

#include "formats/font/face.h"
#include "pipeline/job/conversion.h"
#include "pipeline/kinds/text/fit/fit_job.h"

namespace kiln::pipeline {

/// One of the project's fonts: its faces, in fallback order. Empty if one of them cannot be used.
using Faces = std::vector<formats::Face>;

/// Opens every font of the job, from the project's files or among the installed ones. A face that
/// cannot be used is reported, unless the source language has the same font.
std::vector<Faces> open_fonts(const FitJob& job, Conversion& conversion,
                              std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
