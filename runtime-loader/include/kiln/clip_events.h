#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/clip.h"

namespace kiln {

/// The events that a clip passes between two times, in the order in which it passes them:
///
///     for (const kiln::ClipEvent event : kiln::EventsBetween(walk, time, time + step)) { … }
///
/// An event at `from` counts and one at `to` does not, so successive steps give each event once.
/// `to` may be before `from`. If the clip loops, the times may lie any number of cycles before or
/// after it, and an event comes once for each cycle. If it does not, the step that reaches its end
/// also gives the events there. The object points into the clip's pack, and never fails.
class EventsBetween {
public:
    /// Finds the events. The times are in seconds.
    EventsBetween(const Clip& clip, double from, double to);

    /// Returns the number of events.
    std::size_t size() const { return size_; }

    /// Returns one of the events, or an empty one for an index out of range.
    ClipEvent operator[](std::size_t index) const;

    /// An iterator for a range-based `for`. It is valid as long as its `EventsBetween`.
    struct Iterator {
        const EventsBetween* events = nullptr;
        std::size_t index = 0;

        /// Returns the event that it is at.
        ClipEvent operator*() const { return (*events)[index]; }

        /// Goes on to the next event.
        void operator++() { ++index; }

        /// Returns whether both are at the same place.
        friend bool operator==(const Iterator&, const Iterator&) = default;
    };

    /// Returns the place of the first event.
    Iterator begin() const { return {this, 0}; }

    /// Returns the place after the last event.
    Iterator end() const { return {this, size_}; }

private:
    Clip clip_;
    std::int64_t start_ = 0;  ///< How many events lie before the start, counting over all cycles.
    std::size_t size_ = 0;
    bool is_backward_ = false;
};

}  // namespace kiln
