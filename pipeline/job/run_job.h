#pragma once

#include "pipeline/job/conversion.h"

namespace kiln::pipeline {

/// A converter: a pure function of what it reads through the `Conversion`. It throws `FormatError`
/// for a source that it cannot read.
using Convert = void (*)(Conversion&);

/// Runs a converter on a job, and stores its object. It never throws: each failure becomes a
/// diagnostic of the result.
StepResult run_job(Convert convert, const Job& job, Workspace& workspace);

}  // namespace kiln::pipeline
