#pragma once

#include "pipeline/job/run_job.h"

namespace kiln::pipeline {

/// What a converter's program runs.
struct Converter {
    const ConverterSpec& spec;
    Convert convert;
    /// The converter that it hands work to. In a build the driver does that; as a command of its
    /// own, it must do it itself.
    const Converter* partner = nullptr;
};

/// Returns the converter that this program runs. CMake defines it for each kind's program.
const Converter& program_converter();

}  // namespace kiln::pipeline
