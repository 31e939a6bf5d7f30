// What a cache holds under a step's key: its results, which differ in their discovered
// dependencies.
#pragma once

#include <optional>
#include <vector>

#include "formats/bytes/buffer.h"
#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// Returns the record of these results. A record is not named by its content, so the first line
/// within its envelope is a digest of the key and the rest.
Buffer write_record(const Digest& key, const std::vector<StepResult>& results);

/// Returns a record's results, or nothing if it is damaged or belongs to another key.
std::optional<std::vector<StepResult>> read_record(const Digest& key, Bytes record);

}  // namespace kiln::pipeline
