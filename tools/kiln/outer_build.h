// What Make or Ninja needs, to call Kiln only when something has changed.
#pragma once

#include <cstdint>
#include <string>

#include "pipeline/driver/build.h"

namespace kiln::tools {

/// All inputs of one build: the sources and their folders, the other inputs, and Kiln's own
/// programs.
class OuterInputs {
public:
    OuterInputs(const pipeline::Outcome& outcome, const pipeline::BuildRequest& request);

    /// Returns a depfile of absolute paths. It lists the output folder too, so that lost packs are
    /// made again.
    std::string depfile_for(const std::string& stamp) const;

    /// Returns a date as late as the output. If an input has been saved since the build's
    /// start, it returns that start, so that Kiln is called again.
    std::int64_t date_for_stamp(std::int64_t start) const;

private:
    std::set<std::string> paths_;
    std::string output_;
};

}  // namespace kiln::tools
