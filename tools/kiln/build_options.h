// What `kiln build` and `kiln watch` have in common.
#pragma once

#include <chrono>

#include "pipeline/driver/build.h"
#include "tools/cli/command_line.h"

namespace kiln::tools {

struct BuildOptions {
    BuildOptions();

    pipeline::BuildRequest request;
    bool json = false;
    bool all = false;
    bool pseudo = false;
    bool local = false;

    /// Adds the options, which then write to this object.
    void add_to(Command& command);

    /// Throws `UsageError`.
    pipeline::BuildRequest checked_request() const;

    /// Prints a build's diagnostics and its last line, or its JSON.
    void print(const pipeline::Outcome& outcome, std::chrono::steady_clock::time_point start) const;
};

}  // namespace kiln::tools
