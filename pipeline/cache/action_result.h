// The envelope of a record. By default, bazel-remote takes nothing under /ac/ but an ActionResult
// of the Remote Execution API, so a record travels as that Protocol Buffers message's `stdout_raw`.
#pragma once

#include <optional>

#include "formats/bytes/buffer.h"

namespace kiln::pipeline {

/// Returns an ActionResult that holds these bytes.
Buffer to_action_result(Bytes content);

/// Returns a view of what an ActionResult holds, or nothing if it is damaged. Fields that a server
/// has added are skipped.
std::optional<Bytes> from_action_result(Bytes message);

}  // namespace kiln::pipeline
