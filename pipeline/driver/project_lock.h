#pragma once

#include "pipeline/os/file.h"

namespace kiln::pipeline {

/// Waits for any other build of the project in the working directory. Throws `UsageError` if that
/// is no project, and then leaves nothing in it.
os::FileLock lock_project();

}  // namespace kiln::pipeline
