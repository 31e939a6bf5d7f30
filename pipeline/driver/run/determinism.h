#pragma once

#include "pipeline/driver/plan/step.h"
#include "pipeline/job/object_store.h"

namespace kiln::pipeline {

/// Adds a fault to the step's result if it is not the same as an earlier one, and then keeps it
/// from being reused.
void compare_results(const StepResult& earlier, Step& step, const ObjectStore& store);

}  // namespace kiln::pipeline
