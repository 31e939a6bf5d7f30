#pragma once

#include <sys/types.h>

#include <array>
#include <csignal>

namespace kiln::pipeline::os {

/// While one lives, Ctrl-C and its kin end a child instead of this process, which can then keep
/// what is finished. There can be one at a time.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    /// Sets the child that gets the signal. 0 means none.
    static void pass_on_to(pid_t child);

    /// Returns whether a signal has come. That stays true after the object has gone.
    static bool has_come();

    /// Ends this process as the signal would have.
    [[noreturn]] static void give_way();

private:
    static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

    std::array<struct sigaction, kSignals.size()> earlier_{};
};

}  // namespace kiln::pipeline::os
