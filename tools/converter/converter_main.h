#pragma once

#include <string>
#include <vector>

#include "pipeline/job/run_job.h"

namespace kiln::tools {

struct Converter {
    const pipeline::ConverterSpec& spec;
    pipeline::Convert convert;

    /// Libraries that it loads only when a file needs them.
    std::vector<std::string> late_libraries;

    /// The one that it hands work to. In a build the driver does that; as a command, it must
    /// itself.
    const Converter* partner = nullptr;
};

/// The whole of a converter's program: a command for people, and a worker for the driver.
int converter_main(const Converter& converter, int argc, char** argv);

}  // namespace kiln::tools
