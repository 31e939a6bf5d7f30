// Starts programs in job objects. A job ends all that is in it when its last handle closes, and so
// nothing outlives the process that started it, however that ends.
#pragma once

#include <string>
#include <vector>

#include "pipeline/os/process.h"
#include "pipeline/os/windows/win32.h"

namespace kiln::pipeline::os {

struct ChildRequest {
    std::vector<std::string> command;
    std::vector<std::string> variables;

    /// A stream that is null leads nowhere.
    HANDLE input = nullptr;
    HANDLE output = nullptr;
    HANDLE errors = nullptr;

    /// The child stands in for this process: it hears Ctrl-C, and what it starts is its own affair.
    bool is_successor = false;
};

struct Child {
    int id = 0;
    Descriptor process;
    Descriptor job;
};

/// Throws `std::runtime_error`.
Child start_child(const ChildRequest& request);

/// Waits for a process to end.
ExitStatus wait_for(const Descriptor& process);

/// Sends a child Ctrl-Break, and returns. What is left of its job is ended after ten seconds, or at
/// once if the key cannot be sent.
void ask_to_end(int id);

}  // namespace kiln::pipeline::os
