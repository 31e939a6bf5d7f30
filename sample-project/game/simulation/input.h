// All that reaches the simulation from outside, and so all that a replay holds.
#pragma once

#include <array>
#include <bitset>
#include <string_view>

#include "simulation/plane.h"

namespace demo {

/// The game is drawn at this size, and then scaled to its window.
inline constexpr int kScreenWidth = 1280;
inline constexpr int kScreenHeight = 720;
inline constexpr Vec2 kScreen{kScreenWidth, kScreenHeight};

enum class Control {
    kForward,
    kBack,
    kLeft,
    kRight,
    kStepLeft,
    kStepRight,
    kSelect,
    kOrder,
    kSelectAll,
    kNext,
    kLanguage,
    kSpeed,
    kOverlay,
    kViewer,
    kPhoto,
    kCursor,  ///< The cursor moved, and nothing was pressed.
};

inline constexpr std::array<std::string_view, 16> kControlNames{
    "forward",    "back", "left",     "right", "step-left", "step-right", "select", "order",
    "select-all", "next", "language", "speed", "overlay",   "viewer",     "photo",  "cursor"};

struct Event {
    Control control{};
    bool is_down = false;
    Vec2 cursor;  ///< In whole pixels.
};

struct Input {
    std::bitset<kControlNames.size()> held;
    Vec2 cursor;

    /// Returns whether the control is held down.
    bool holds(Control control) const { return held[static_cast<std::size_t>(control)]; }

    /// Returns -1, 0 or 1, by which of the two controls is held.
    float axis(Control less, Control more) const {
        return (holds(more) ? 1.0F : 0.0F) - (holds(less) ? 1.0F : 0.0F);
    }
};

}  // namespace demo
