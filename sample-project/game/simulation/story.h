// What the game tells and plays. It keeps labels, not texts, so the language can change at any
// time.
#pragma once

#include "kiln/id.h"
#include "simulation/fixed_list.h"

namespace demo {

struct Line {
    kiln::LabelId label;
    kiln::LabelId creature;
    float seconds = 0;  ///< How long it has been shown.
};

struct Story {
    static constexpr float kDialogueSeconds = 9;
    static constexpr float kTypingSeconds = 2;
    static constexpr float kNoticeSeconds = 4;

    FixedList<Line, 8> dialogue;  ///< The first is shown, and the others wait.
    FixedList<Line, 3> notices;
    FixedList<kiln::SoundId, 32> sounds;  ///< The session plays these, and clears the list.
    FixedList<kiln::LabelId, 16> told;
    int gold = 0;

    /// Queues a line of dialogue, unless it has been told before.
    void say_once(kiln::LabelId label);

    /// Shows a notice, in place of an equal one, or of the oldest if the list is full.
    void notify(kiln::LabelId label, kiln::LabelId creature = {});

    /// Finishes the line that is being typed, or else goes on to the next.
    void hurry();

    /// Advances by `kStep`, and drops the lines that have been shown long enough.
    void step();
};

}  // namespace demo
