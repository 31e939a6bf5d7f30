#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/os/descriptor.h"

namespace kiln::pipeline::os {

struct ExitStatus {
    int code = 0;
    int signal = 0;  ///< 0 unless a signal ended it.

    bool succeeded() const { return code == 0 && signal == 0; }

    /// Returns words such as "Segmentation fault" or "exit status 3".
    std::string describe() const;
};

/// A child whose standard output is read by lines. It gets no input, and no shell is involved.
class Process {
public:
    struct Line {
        enum class State { kRead, kEnded, kTimedOut };
        State state;
        std::string text;
    };

    /// Starts the command. `variables` are "NAME=value", and override the environment. Throws
    /// `std::runtime_error`.
    explicit Process(const std::vector<std::string>& command,
                     const std::vector<std::string>& variables = {});

    /// Asks a child that still runs to end, and waits for it.
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const { return id_; }

    /// Waits for the next line, and returns it without its line break. An unfinished last line is
    /// dropped.
    Line read_line(std::optional<std::chrono::milliseconds> limit = std::nullopt);

    /// Returns all that is left of the output.
    std::string read_all();

    /// Waits for the child to end.
    ExitStatus wait();

    /// Ends the child at once, unless it has ended, and waits for it.
    ExitStatus kill();

private:
    bool read_more();

    pid_t id_ = 0;
    Descriptor output_;
    std::string unread_;
};

/// Runs another program in place of this one. Returns only by throwing `std::system_error`.
[[noreturn]] void replace_process(const std::vector<std::string>& command);

}  // namespace kiln::pipeline::os
