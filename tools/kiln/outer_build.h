#pragma once

#include <string>

#include "pipeline/build/build.h"

namespace kiln::tools {

/// Tells Make or Ninja all that `target` is to be made again for: the sources and their folders,
/// the other inputs, and Kiln's own programs. Paths are absolute.
std::string depfile_for(const std::string& target, const pipeline::Outcome& outcome,
                        pipeline::Converters converters);

}  // namespace kiln::tools
