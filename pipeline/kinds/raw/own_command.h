#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// Runs a rule's `command` on the source, and gives what it wrote. Its program, the files that its
/// words name and those in its depfile become dependencies. Throws `Accident`, since what a failed
/// command depends on is not known.
Buffer run_own_command(Conversion& conversion);

}  // namespace kiln::pipeline
