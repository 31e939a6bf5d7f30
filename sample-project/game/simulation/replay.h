// A replay is text: for each event its step, "down" or "up", the control's name, and the cursor.
#pragma once

#include <cstdio>
#include <optional>

#include "simulation/game.h"

namespace demo {

/// Appends an event to a replay.
void write_event(std::FILE* file, int step, const Event& event);

class Replay {
public:
    /// The file stays the caller's.
    explicit Replay(std::FILE* file) : file_(file) { read_ahead(); }

    /// Returns the next event, if its step has come.
    std::optional<Event> take_due(int step);

    /// Returns whether all events have been taken.
    bool has_ended() const { return !next_; }

    /// Returns the number of the line at which the replay ended, if that line is not an event.
    std::optional<int> bad_line() const { return bad_line_; }

private:
    void read_ahead();

    std::FILE* file_;
    std::optional<Event> next_;
    int next_step_ = 0;
    int lines_ = 0;
    std::optional<int> bad_line_;
};

}  // namespace demo
